package dev.onrep.quic;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.cert.CertificateEncodingException;
import java.security.cert.X509Certificate;

/** The SHA-256 hash of a certificate, as a number in lower-case base 32. */
record Fingerprint(String digits) {
    static final int LENGTH = 52;

    static Fingerprint of(X509Certificate certificate) throws CertificateEncodingException {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded());
            String digits = new BigInteger(1, hash).toString(32);
            return new Fingerprint("0".repeat(LENGTH - digits.length()) + digits);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform is required to have SHA-256", e);
        }
    }

    String hex() {
        return String.format("%064x", new BigInteger(digits, 32));
    }
}
