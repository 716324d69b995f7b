package dev.onrep.internal.server.send;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.profile.Writes;
import dev.onrep.internal.server.Recipient;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.state.Call;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.wire.BitWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that waits for the end of the tick.
 *
 * @param layout that of the actor, or of the added component that the call is on
 * @param target the one client that it is for, or null for all that hold the actor
 * @param mentioned the actors among its arguments
 */
public record OutgoingCall(
        TrackedActor actor,
        ClassLayout layout,
        RemoteMethod method,
        Call call,
        @Nullable Recipient target,
        List<TrackedActor> mentioned) {
    public boolean isReliable() {
        return method.rpc().isReliable();
    }

    /** A multicast is only for those that hold the actor, so it is no loss. */
    void reportNotHeld() {
        if (target != null) {
            drop(target, Faults.Kind.NOT_RELEVANT, "that client does not hold the actor");
        }
    }

    public void drop(Recipient client, Faults.Kind kind, String cause) {
        client.drop(actor.source.id(), method.label(), kind, "A call to", cause);
    }

    /** Writes the call, and tells a profile of it and of all from {@code start} on. */
    void write(BitWriter out, int start, @Nullable Writes profile) {
        call.write(out);
        if (profile != null) {
            profile.call(layout, method.index(), out.length() - start);
        }
    }
}
