package dev.onrep.websocket;
import java.io.IOException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.InvalidKeyException;
import java.security.cert.X509Certificate;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Sets up the platform's TLS for either end. */
final class Tls {
    private Tls() {}

    static SslContext forServer(Path key, Path certificates) {
        // The message below names the paths, which would put the key in a log.
        if ((key + " " + certificates).contains("-----BEGIN")) {
            throw new IllegalArgumentException(
                    "A path for TLS holds PEM text, not a file name. Write the text to a file, and give its path.");
        }
        try {
            SslContext tls = SslContextBuilder.forServer(certificates.toFile(), key.toFile()).sslProvider(SslProvider.JDK).build();
requirePair(key, certificates);
return tls;
        } catch (IllegalArgumentException | IOException | GeneralSecurityException e) { throw new IllegalArgumentException("Cannot use the key in " + key + " with the certificates in " + certificates + ": " + e.getMessage()
                            + " (" + e.getCause()
                            + "). Both must be PEM files, and the key unencrypted PKCS#8, as from: openssl pkcs8 -topk8 -nocrypt",
                    e);
        }
    }

    /** Otherwise the server would start, and every handshake would fail. */
private static void requirePair(Path key, Path certificates) throws IOException, GeneralSecurityException {
PrivateKey secret = Pem.key(key);
Signature signature = Signature.getInstance(switch (secret.getAlgorithm()) { case "RSA" -> "SHA256withRSA"; case "EC", "ECDSA" -> "SHA256withECDSA"; default -> secret.getAlgorithm(); });
signature.initSign(secret);
byte[] signed = signature.sign();
signature.initVerify(Pem.firstCertificate(certificates).getPublicKey());
if (!signature.verify(signed)) { throw new InvalidKeyException("It is not the key of the first certificate"); }
}

/** Netty lends its PEM readers only to subclasses. */
private abstract static class Pem extends SslContext {
static PrivateKey key(Path file) throws IOException, GeneralSecurityException { return toPrivateKey(file.toFile(), null); }

static X509Certificate firstCertificate(Path file) throws GeneralSecurityException { return toX509Certificates(file.toFile())[0]; }
}

/** @param trustStore null for the platform's authorities */
    static SslContext forClient(@Nullable KeyStore trustStore) {
        try {
            if (trustStore != null && trustStore.size() == 0) {
                throw new IllegalArgumentException("The trust store holds no certificate.");
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trustStore);
            return SslContextBuilder.forClient()
                    .sslProvider(SslProvider.JDK)
                    .trustManager(trust)
                    .endpointIdentificationAlgorithm("HTTPS")
                    .build();
        } catch (GeneralSecurityException | SSLException e) {
            throw new IllegalArgumentException("Cannot use the trust store: " + e.getMessage(), e);
        }
    }
}
