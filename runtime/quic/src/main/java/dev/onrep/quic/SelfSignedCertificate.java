package dev.onrep.quic;

import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;
import javax.security.auth.x500.X500Principal;

/** The certificates that a server makes for itself. They are trusted by fingerprint, so they name no host. */
final class SelfSignedCertificate {
    /** 1.2.840.10045.4.3.2 */
    private static final String ECDSA_WITH_SHA256 = "2a8648ce3d040302";

    /** 2.5.29.19 */
    private static final String BASIC_CONSTRAINTS = "551d13";

    private static final X500Principal NAME = new X500Principal("CN=OnRep");

    private SelfSignedCertificate() {}

    /** {@return one that suits any clock} */
    static X509Certificate of(KeyPair keys) throws GeneralSecurityException {
        return sign(
                keys,
                new byte[0],
                Der.sequence(Der.time(Instant.EPOCH), Der.time(Instant.parse("9999-12-31T23:59:59Z"))),
                new byte[0]);
    }

    /** {@return one of version 3, which browsers ask for, that is valid for a while} */
    static X509Certificate of(KeyPair keys, Instant from, Instant until) throws GeneralSecurityException {
        byte[] noAuthority = Der.sequence(Der.objectIdentifier(BASIC_CONSTRAINTS), Der.octetString(Der.sequence()));
        return sign(
                keys,
                Der.tagged(0, Der.integer(BigInteger.TWO)),
                Der.sequence(Der.time(from), Der.time(until)),
                Der.tagged(3, Der.sequence(noAuthority)));
    }

    private static X509Certificate sign(KeyPair keys, byte[] version, byte[] validity, byte[] extensions)
            throws GeneralSecurityException {
        byte[] algorithm = Der.sequence(Der.objectIdentifier(ECDSA_WITH_SHA256));
        byte[] name = NAME.getEncoded();
        byte[] serial = Der.integer(new BigInteger(64, new SecureRandom()).add(BigInteger.ONE));

        byte[] body = Der.sequence(
                version,
                serial,
                algorithm,
                name,
                validity,
                name,
                keys.getPublic().getEncoded(),
                extensions);

        Signature signer = Signature.getInstance("SHA256withECDSA");
        signer.initSign(keys.getPrivate());
        signer.update(body);
        byte[] signed = Der.sequence(body, algorithm, Der.bitString(signer.sign()));
        return (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(signed));
    }

    /** {@return whether this is one of ours that has changed since it was signed} It would void every invite. */
    static boolean isAltered(X509Certificate certificate) {
        boolean named = certificate.getSubjectX500Principal().equals(NAME)
                || certificate.getIssuerX500Principal().equals(NAME);
        if (!named || certificate.getVersion() != 1) {
            return false;
        }
        try {
            certificate.verify(certificate.getPublicKey());
            return false;
        } catch (GeneralSecurityException e) {
            return true;
        }
    }
}
