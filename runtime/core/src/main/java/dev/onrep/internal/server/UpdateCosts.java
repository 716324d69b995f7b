package dev.onrep.internal.server;

import dev.onrep.internal.profile.Writes;
import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Ticks;
import dev.onrep.wire.BitWriter;

/** Tells a profile what each field of an update took. It writes them again, so that a world that is not profiling keeps no lengths. */
final class UpdateCosts {
    private UpdateCosts() {}

    /** The update from a baseline has just been written, in {@code bits} with its header. */
    static void report(Writes profile, RemoteClient client, ServerActor actor, long baseline, int bits) {
        ClassLayout layout = actor.source.layout();
        Audience audience = actor.audienceOf(client);
        BitWriter values = new BitWriter();
        actor.shadow.selected(baseline, audience).stream().forEach(field -> {
            int start = values.length();
            actor.shadow.write(values, field, baseline, audience);
            profile.field(layout, field, values.length() - start);
        });
        profile.header(layout, baseline == Ticks.NEVER, bits - values.length());
    }
}
