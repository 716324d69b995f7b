package dev.onrep.quic;

import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Optional;

/** Says in words why a certificate's dates rule it out. */
final class Validity {
    private Validity() {}

    static Optional<String> fault(X509Certificate certificate) {
        Instant now = Instant.now();
        Instant start = certificate.getNotBefore().toInstant();
        Instant end = certificate.getNotAfter().toInstant();
        if (now.isAfter(end)) {
            return Optional.of("expired at " + end);
        }
        return now.isBefore(start) ? Optional.of("is not valid until " + start) : Optional.empty();
    }
}
