package dev.onrep.quic;

import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the one private key among PEM blocks, or says what to do about the key that is there. */
final class PemKey {
    static final String LABEL = "PRIVATE KEY";

    // P-256 and P-384. Providers give a curve by object identifier or by name.
    private static final Set<String> CURVES = Set.of("1.2.840.10045.3.1.7", "secp256r1", "1.3.132.0.34", "secp384r1");

    private static final int LEAST_RSA_BITS = 2048;
    private static final String SUPPORTED = "Use an RSA key of at least " + LEAST_RSA_BITS + " bits, P-256 or P-384.";
    private static final String CONVERSION = " with \"openssl pkcs8 -topk8 -nocrypt -in OLD -out NEW\".";

    private PemKey() {}

    static PrivateKey in(List<PemBlock> blocks) throws GeneralSecurityException {
        Set<PrivateKey> keys = new HashSet<>();
        for (PemBlock block : blocks) {
            if (block.label().equals(LABEL)) {
                keys.add(parse(block.bytes()));
            }
        }
        if (keys.isEmpty()) {
            throw new GeneralSecurityException(blocks.stream()
                    .filter(block -> block.label().endsWith(LABEL))
                    .map(PemKey::whyUnusable)
                    .findFirst()
                    .orElse("there is no PRIVATE KEY block. Give the key's file as well."));
        }
        if (keys.size() > 1) {
            throw new GeneralSecurityException("there are " + keys.size() + " private keys. Keep only the server's.");
        }
        return keys.iterator().next();
    }

    private static String whyUnusable(PemBlock block) {
        if (block.label().startsWith("ENCRYPTED") || block.body().contains("Proc-Type: 4,ENCRYPTED")) {
            return "the key is encrypted. Decrypt it" + CONVERSION;
        }
        return switch (block.label()) {
            case "RSA PRIVATE KEY" -> "the key is PKCS#1, not PKCS#8. Convert it" + CONVERSION;
            case "EC PRIVATE KEY" -> "the key is SEC1, not PKCS#8. Convert it" + CONVERSION;
            default -> "the key's block is " + block.label() + ", not PKCS#8. " + SUPPORTED;
        };
    }

    private static PrivateKey parse(byte[] encoded) throws GeneralSecurityException {
        PKCS8EncodedKeySpec spec = new PKCS8EncodedKeySpec(encoded);
        try {
            return requireSupported(KeyFactory.getInstance("RSA").generatePrivate(spec));
        } catch (InvalidKeySpecException notRsa) {
            try {
                return requireSupported(KeyFactory.getInstance("EC").generatePrivate(spec));
            } catch (InvalidKeySpecException notEc) {
                throw new GeneralSecurityException("the key is damaged, or is neither RSA nor EC. " + SUPPORTED, notEc);
            }
        }
    }

    // With other keys a server would start, and then fail every handshake.
    private static PrivateKey requireSupported(PrivateKey key) throws GeneralSecurityException {
        if (key instanceof RSAKey rsa && rsa.getModulus().bitLength() < LEAST_RSA_BITS) {
            throw new GeneralSecurityException(
                    "the RSA key has only " + rsa.getModulus().bitLength() + " bits. " + SUPPORTED);
        }
        if (key instanceof ECKey ec) {
            AlgorithmParameters parameters = AlgorithmParameters.getInstance("EC");
            parameters.init(ec.getParams());
            String curve = parameters.getParameterSpec(ECGenParameterSpec.class).getName();
            if (!CURVES.contains(curve)) {
                throw new GeneralSecurityException("the key is on the curve " + curve + ". " + SUPPORTED);
            }
        }
        return key;
    }
}
