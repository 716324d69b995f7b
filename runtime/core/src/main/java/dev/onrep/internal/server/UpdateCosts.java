package dev.onrep.internal.server;

import dev.onrep.internal.profile.Writes;
import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.FieldMask;
import dev.onrep.internal.state.Ticks;
import dev.onrep.wire.BitWriter;

/** Tells a profile what each field of an update took. It writes them again, so that a world that is not profiling keeps no lengths. */
final class UpdateCosts {
    private UpdateCosts() {}

    /** The update from a baseline has just been written, in {@code bits} with its header. */
    static void report(Writes profile, RemoteClient client, ServerActor actor, long baseline, int bits) {
        ClassLayout layout = actor.source.layout();
        Audience audience = actor.audienceOf(client);
        int[] groups = new int[FieldMask.groupCount(layout.fieldCount())];
        actor.shadow.select(baseline, audience, groups);
        BitWriter values = new BitWriter();
        for (int group = 0; group < groups.length; group++) {
            for (int left = groups[group]; left != 0; left &= left - 1) {
                int start = values.length();
                actor.shadow.write(values, group, Integer.lowestOneBit(left), baseline, audience);
                profile.field(
                        layout, FieldMask.start(group) + Integer.numberOfTrailingZeros(left), values.length() - start);
            }
        }
        profile.header(layout, baseline == Ticks.NEVER, bits - values.length());
    }
}
