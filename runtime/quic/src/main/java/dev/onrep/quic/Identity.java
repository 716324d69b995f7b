package dev.onrep.quic;

import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.CertificateEncodingException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import javax.security.auth.x500.X500Principal;

/** A server's private key and the certificate that it presents. */
final class Identity {
    /** 1.2.840.10045.4.3.2 */
    private static final String ECDSA_WITH_SHA256 = "2a8648ce3d040302";

    private final PrivateKey key;
    private final X509Certificate certificate;
    private final Fingerprint fingerprint;

    Identity(PrivateKey key, X509Certificate certificate) throws CertificateEncodingException {
        this.key = key;
        this.certificate = certificate;
        this.fingerprint = Fingerprint.of(certificate);
    }

    static Identity selfSigned() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(new ECGenParameterSpec("secp256r1"));
            KeyPair keys = generator.generateKeyPair();
            return new Identity(keys.getPrivate(), certify(keys));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(
                    "Cannot make a P-256 certificate. A trimmed Java runtime needs the module jdk.crypto.ec.", e);
        }
    }

    PrivateKey key() {
        return key;
    }

    X509Certificate certificate() {
        return certificate;
    }

    Fingerprint fingerprint() {
        return fingerprint;
    }

    // Clients trust the fingerprint alone, so the certificate names no host and its dates suit any clock.
    private static X509Certificate certify(KeyPair keys) throws GeneralSecurityException {
        byte[] algorithm = Der.sequence(Der.objectIdentifier(ECDSA_WITH_SHA256));
        byte[] name = new X500Principal("CN=OnRep").getEncoded();
        byte[] serial = Der.integer(new BigInteger(64, new SecureRandom()).add(BigInteger.ONE));
        byte[] validity = Der.sequence(Der.utcTime("700101000000Z"), Der.generalizedTime("99991231235959Z"));
        byte[] body = Der.sequence(
                serial, algorithm, name, validity, name, keys.getPublic().getEncoded());

        Signature signer = Signature.getInstance("SHA256withECDSA");
        signer.initSign(keys.getPrivate());
        signer.update(body);
        byte[] signed = Der.sequence(body, algorithm, Der.bitString(signer.sign()));
        return (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(signed));
    }
}
