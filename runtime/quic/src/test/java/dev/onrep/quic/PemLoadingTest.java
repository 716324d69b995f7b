package dev.onrep.quic;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.contract.Issued;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PKCS8Generator;
import org.bouncycastle.openssl.jcajce.JcaMiscPEMGenerator;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.bouncycastle.openssl.jcajce.JcePEMEncryptorBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PemLoadingTest {
    private static final String BOM = "\ufeff";

    @TempDir
    Path folder;

    private final Issued root = Issued.root("Test root");
    private final Issued intermediate = root.intermediate(Issued.DAY);
    private final Issued leaf = intermediate.server("localhost");
    private final String key = leaf.keyPem();
    private final String chain = leaf.certificatePem() + intermediate.certificatePem();

    PemLoadingTest() throws IOException {}

    @Test
    void orderAndSplitDoNotMatter() throws IOException {
        assertLoads(file(key + chain));
        assertLoads(file(chain + key));
        assertLoads(file(intermediate.certificatePem() + key + leaf.certificatePem()));
        assertLoads(file(key), file(chain));
        assertLoads(file(chain), file(key));
        assertLoads(file(leaf.certificatePem()), file(key + chain), file(key));
    }

    @Test
    void editorsAndShellsDoNoHarm() throws IOException {
        assertLoads(file(BOM + (key + chain).replace("\n", "\r\n")));
        assertLoads(file(BOM + key.strip() + BOM + chain.strip()));
        assertLoads(file((key + chain).indent(4).replace("\n", " \n")));
        assertLoads(file((key + chain).replace("\n", " ")));
        assertLoads(Files.writeString(folder.resolve("wide.pem"), BOM + key + chain, UTF_16LE));
    }

    @Test
    void lineEndsThatAVariableSpellsOutAreRead() throws IOException {
        assertLoads(file((key + chain).replace("\n", "\\n")));
        assertLoads(file("PEM=\"" + (key + chain).replace("\n", "\\r\\n") + "\"\n"));
        assertLoads(file((key + chain).replace("\n", "\\\\n")));
        assertLoads(file("{\"pem\": \"" + (key + chain).replace("\n", "\\n").replace("/", "\\/") + "\"}"));
    }

    @Test
    void fileThatIsStillInBase64IsNamed() throws IOException {
        assertRefused(Base64.getEncoder().encodeToString((key + chain).getBytes(UTF_8)), "base64 -d");
    }

    @Test
    void pemGivenInPlaceOfAPathIsNamedAndNotRepeated() {
        Path text = folder.resolve(key.replace("\n", " "));
        for (Runnable use : List.<Runnable>of(
                () -> ServerIdentity.load(text),
                () -> ServerIdentity.loadOrCreate(text),
                () -> ServerIdentity.selfSigned().save(text))) {
            assertThatThrownBy(use::run)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("holds PEM text")
                    .hasMessageNotContaining(key.lines().toList().get(1).substring(0, 20));
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void commentsAndOtherBlocksAreIgnored() throws IOException {
        String parameters = "-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n";
        String retired = root.server("localhost").keyPem().replaceAll("(?m)^", "# ");

        assertLoads(file("Bag Attributes\n    friendlyName: caf\u00e9\n" + parameters + retired + key + "subject=CN\n"
                + Issued.root("Unrelated").certificatePem() + chain
                + Issued.pem(leaf.keys().getPublic()) + "The end"));
    }

    @Test
    void renewalIsPreferredToTheExpiredCertificate() throws IOException {
        Issued expired = intermediate.server("localhost", leaf.keys(), Issued.DAY.negated());

        assertLoads(file(key + expired.certificatePem() + chain));
    }

    @Test
    void encryptedKeyIsNamed() throws Exception {
        BouncyCastleProvider provider = new BouncyCastleProvider();
        var pkcs8 = new JceOpenSSLPKCS8EncryptorBuilder(PKCS8Generator.AES_256_CBC)
                .setProvider(provider)
                .setPassword("sesame".toCharArray())
                .build();
        var legacy =
                new JcePEMEncryptorBuilder("AES-128-CBC").setProvider(provider).build("sesame".toCharArray());

        assertRefused(
                Issued.pem(new JcaPKCS8Generator(leaf.keys().getPrivate(), pkcs8)) + chain,
                "is encrypted",
                "openssl pkcs8");
        assertRefused(
                Issued.pem(new JcaMiscPEMGenerator(leaf.keys().getPrivate(), legacy)) + chain,
                "is encrypted",
                "openssl pkcs8");
    }

    @ParameterizedTest
    @CsvSource({"RSA, 2048, PKCS#1", "EC, 256, SEC1"})
    void olderKeyFormatIsNamed(String algorithm, int bits, String format) throws IOException {
        assertRefused(Issued.pem(Issued.keys(algorithm, bits).getPrivate()) + chain, "is " + format, "openssl pkcs8");
    }

    @ParameterizedTest
    @CsvSource({"RSA, 1024, only 1024 bits", "EC, 521, on the curve", "Ed25519, 255, neither RSA nor EC"})
    void unsupportedKeyIsNamed(String algorithm, int bits, String cause) throws IOException {
        Issued odd = root.server("localhost", Issued.keys(algorithm, bits), Issued.DAY);

        assertRefused(odd.keyPem() + odd.certificatePem(), cause, "P-256 or P-384");
    }

    @ParameterizedTest
    @CsvSource({"RSA, 2048", "EC, 256", "EC, 384"})
    void keyOfAnotherCertificateIsNamed(String algorithm, int bits) throws IOException {
        Issued other = root.server("localhost", Issued.keys(algorithm, bits), Issued.DAY);

        assertRefused(other.keyPem() + chain, "does not match any certificate");
    }

    @ParameterizedTest
    @CsvSource({"-1, expired at 20", "31, is not valid until 20"})
    void certificateOutsideItsDatesIsNamed(int daysLeft, String cause) throws IOException {
        Issued dated = root.server("localhost", leaf.keys(), Issued.DAY.multipliedBy(daysLeft));

        assertRefused(key + dated.certificatePem(), cause, "Renew it");
    }

    @Test
    void missingOrSurplusPartIsNamed() throws IOException {
        assertRefused(key, "no CERTIFICATE block");
        assertRefused(chain, "no PRIVATE KEY block");
        assertRefused(key + root.keyPem() + chain, "2 private keys");
        assertRefused("", "is empty");
        assertRefused("0\u0082\u0001", "is not PEM", "openssl pkcs12");
        assertRefused(key + chain + " ".repeat(1 << 20), "over the limit of 1048576 bytes");
    }

    private void assertLoads(Path file, Path... moreFiles) {
        ServerIdentity identity = ServerIdentity.load(file, moreFiles);

        assertThat(identity.key()).isEqualTo(leaf.keys().getPrivate());
        assertThat(identity.chain()).containsExactly(leaf.certificate(), intermediate.certificate());
    }

    private void assertRefused(String text, String... words) throws IOException {
        Path file = file(text);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> ServerIdentity.load(file))
                .withMessageContaining(file.toString())
                .withMessageContainingAll(words);
    }

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "identity", ".pem"), text);
    }
}
