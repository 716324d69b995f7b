package dev.onrep.internal.rpc;

import dev.onrep.NetFault;
import dev.onrep.internal.base.Faults;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** The calls to and from one peer that never ran. Each counts as a fault, and {@code explain} lists the latest. */
public final class DroppedCalls {
    private static final int KEPT = 64;

    /** One kind of dropped call. */
    public record Drop(long actorId, String member, String cause) {}

    private final String peer;
    private final Faults faults;

    /** The map is in access order, so that the least recently counted kind is evicted first. */
    private final Map<Drop, Long> counts = new LinkedHashMap<>(16, 0.75f, true);

    DroppedCalls(String peer, Faults faults) {
        this.peer = peer;
        this.faults = faults;
    }

    /** Counts a call to the peer. One that an older client lacks is expected, and logs no warning. */
    public void outgoing(Drop drop, NetFault.Kind kind) {
        String cause = count(drop, "A call to ");
        if (kind == NetFault.Kind.TOO_NEW) {
            faults.reportExpected(drop.member(), kind, cause);
        } else {
            faults.report(drop.member(), kind, cause);
        }
    }

    /** Counts a call from the peer. Only one over a rate logs a warning: the others were in flight when the actor or connection changed. */
    public void incoming(Drop drop, NetFault.Kind kind) {
        String cause = count(drop, "A call from ");
        if (kind == NetFault.Kind.OVER_RATE) {
            faults.report(drop.member(), kind, cause);
        } else {
            faults.reportExpected(drop.member(), kind, cause);
        }
    }

    public Map<Drop, Long> counts() {
        return Collections.unmodifiableMap(counts);
    }

    /** Counts a drop, and returns its log message. */
    private String count(Drop drop, String direction) {
        counts.merge(drop, 1L, Long::sum);
        if (counts.size() > KEPT) {
            counts.remove(counts.keySet().iterator().next());
        }
        return direction + peer + " was dropped, because " + drop.cause() + ".";
    }
}
