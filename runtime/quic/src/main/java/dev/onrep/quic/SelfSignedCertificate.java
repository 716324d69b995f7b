package dev.onrep.quic;

import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.security.auth.x500.X500Principal;

/** The certificate that a server makes for itself. It is trusted by fingerprint, so it names no host and suits any clock. */
final class SelfSignedCertificate {
    /** 1.2.840.10045.4.3.2 */
    private static final String ECDSA_WITH_SHA256 = "2a8648ce3d040302";

    private static final X500Principal NAME = new X500Principal("CN=OnRep");

    private SelfSignedCertificate() {}

    static X509Certificate of(KeyPair keys) throws GeneralSecurityException {
        byte[] algorithm = Der.sequence(Der.objectIdentifier(ECDSA_WITH_SHA256));
        byte[] name = NAME.getEncoded();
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
