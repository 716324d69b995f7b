package dev.onrep.quic;

import io.netty.handler.codec.quic.QuicSslContext;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Self-signed certificates that take turns, because a browser pins only one that is valid for under two weeks. An invite
 * names this turn's and the next one's, so it lasts for a whole turn at least.
 */
final class RenewedCertificates implements BrowserTls {
    private static final Duration TURN = Duration.ofDays(7);

    /** How far a player's clock may be out. */
    private static final Duration MARGIN = Duration.ofDays(3);

    private record Certificate(Fingerprint fingerprint, QuicSslContext tls) {}

    private final InstantSource clock;
    private final NavigableMap<Long, Certificate> byTurn = new TreeMap<>();

    RenewedCertificates(InstantSource clock) {
        this.clock = clock;
    }

    @Override
    public synchronized QuicSslContext forNewConnection() {
        return of(turn()).tls();
    }

    @Override
    public synchronized List<Fingerprint> pins() {
        long turn = turn();
        return List.of(of(turn).fingerprint(), of(turn + 1).fingerprint());
    }

    private long turn() {
        long turn = clock.instant().getEpochSecond() / TURN.toSeconds();
        // The last one stays, for a clock that is set back a little.
        byTurn.headMap(turn - 1).clear();
        return turn;
    }

    private Certificate of(long turn) {
        return byTurn.computeIfAbsent(turn, unused -> {
            Instant start = Instant.EPOCH.plus(TURN.multipliedBy(turn));
            ServerIdentity identity = ServerIdentity.withNewKey(keys -> SelfSignedCertificate.of(
                    keys, start.minus(MARGIN), start.plus(TURN).plus(MARGIN)));
            return new Certificate(identity.fingerprint(), QuicCodecs.serverTls(identity, HTTP_3));
        });
    }
}
