package dev.onrep.quic;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds a key's certificate among PEM blocks, and puts its issuers behind it in the order that TLS wants. */
final class PemChain {
    static final String LABEL = "CERTIFICATE";

    private PemChain() {}

    static List<X509Certificate> of(PrivateKey key, List<PemBlock> blocks) throws GeneralSecurityException {
        List<X509Certificate> unused = parse(blocks);
        // A renewal may have been appended to the certificate that it replaces.
        unused.sort(
                Comparator.comparing(certificate -> Validity.fault(certificate).isPresent()));
        List<X509Certificate> chain = new ArrayList<>();
        Optional<X509Certificate> next = Optional.of(leaf(key, unused));
        while (next.isPresent()) {
            X509Certificate last = next.get();
            chain.add(last);
            unused.removeIf(other -> other.getSubjectX500Principal().equals(last.getSubjectX500Principal()));
            next = unused.stream()
                    .filter(other -> other.getSubjectX500Principal().equals(last.getIssuerX500Principal()))
                    .findFirst();
        }
        return chain;
    }

    private static List<X509Certificate> parse(List<PemBlock> blocks) throws GeneralSecurityException {
        CertificateFactory factory = CertificateFactory.getInstance("X.509");
        List<X509Certificate> certificates = new ArrayList<>();
        for (PemBlock block : blocks) {
            if (block.label().equals(LABEL)) {
                try {
                    X509Certificate certificate =
                            (X509Certificate) factory.generateCertificate(new ByteArrayInputStream(block.bytes()));
                    if (SelfSignedCertificate.isAltered(certificate)) {
                        throw PemBlock.damaged(LABEL);
                    }
                    certificates.add(certificate);
                } catch (CertificateException e) {
                    throw PemBlock.damaged(LABEL);
                }
            }
        }
        if (certificates.isEmpty()) {
            throw new GeneralSecurityException("there is no CERTIFICATE block. Give the certificate's file as well.");
        }
        return certificates;
    }

    private static X509Certificate leaf(PrivateKey key, List<X509Certificate> certificates)
            throws GeneralSecurityException {
        for (X509Certificate certificate : certificates) {
            if (matches(key, certificate)) {
                Optional<String> fault = Validity.fault(certificate);
                if (fault.isPresent()) {
                    throw new GeneralSecurityException(
                            "the certificate " + fault.get() + ". Renew it, or correct this machine's clock.");
                }
                return certificate;
            }
        }
        throw new GeneralSecurityException(
                "the key does not match any certificate. Give the certificate that was issued for this key.");
    }

    private static boolean matches(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        Signature signature =
                Signature.getInstance(key.getAlgorithm().equals("RSA") ? "SHA256withRSA" : "SHA256withECDSA");
        byte[] signed;
        try {
            signature.initSign(key);
            signed = signature.sign();
        } catch (InvalidKeyException | SignatureException e) {
            throw PemBlock.damaged(PemKey.LABEL);
        }
        try {
            signature.initVerify(certificate.getPublicKey());
            return signature.verify(signed);
        } catch (InvalidKeyException | SignatureException anotherKindOfKey) {
            return false;
        }
    }
}
