package dev.onrep.quic;

import java.net.InetAddress;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/** Counts unfinished handshakes, in all and by host, so that one host cannot take every place. Not thread-safe. */
final class HandshakeQuota {
    // One IPv6 subscriber has a whole /64 to send from.
    private static final int PREFIX_BYTES = 8;

    private final Map<String, Integer> takenByHost = new HashMap<>();
    private int taken;

    boolean hasRoomFor(InetAddress host) {
        return taken < Limits.HANDSHAKES && takenByHost.getOrDefault(key(host), 0) < Limits.HANDSHAKES_PER_HOST;
    }

    int taken() {
        return taken;
    }

    void take(InetAddress host) {
        taken++;
        takenByHost.merge(key(host), 1, Integer::sum);
    }

    void release(InetAddress host) {
        taken--;
        takenByHost.computeIfPresent(key(host), (key, count) -> count == 1 ? null : count - 1);
    }

    private static String key(InetAddress host) {
        byte[] bytes = host.getAddress();
        return HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, PREFIX_BYTES));
    }
}
