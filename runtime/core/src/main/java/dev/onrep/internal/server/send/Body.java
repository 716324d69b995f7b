package dev.onrep.internal.server.send;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.link.Link;
import dev.onrep.internal.measure.Meter;
import dev.onrep.internal.protocol.PayloadStamps;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.state.Span;
import dev.onrep.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;

/** Whole groups of updates that fit one packet together. It is used again in each round. */
final class Body {
    static final int MOST_BITS = Link.MAX_PAYLOAD_BITS - PayloadStamps.MOST_BITS - 4;

    /** What the profiler needs to know of one group. */
    private record GroupCost(ClassLayout layout, int updates, int bits, List<Span> values) {}

    final BitWriter bits = new BitWriter();
    final IndexSet channels = new IndexSet();
    int updates;

    private final List<GroupCost> costs = new ArrayList<>(0);

    void clear() {
        bits.truncate(0);
        channels.clear();
        updates = 0;
        costs.clear();
    }

    void noteForProfile(ClassLayout layout, int count, int groupBits, List<Span> values) {
        costs.add(new GroupCost(layout, count, groupBits, values));
    }

    /** Reports each value to a profile, and shares the rest of each group's bits among its updates. */
    void reportTo(Meter.Writes profile) {
        for (GroupCost group : costs) {
            int rest = group.bits() - profile.fields(group.values(), 0, Integer.MAX_VALUE);
            for (int i = 0; i < group.updates(); i++) {
                profile.header(group.layout(), false, (rest + i) / group.updates());
            }
        }
    }
}
