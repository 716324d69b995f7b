package dev.onrep.internal.server;

import dev.onrep.internal.state.Call;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.RemoteMethod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that waits for the end of the tick.
 *
 * @param target the one client that it is for, or null for all that hold the actor
 * @param mentioned the actors among its arguments
 */
record OutgoingCall(
        ServerActor actor,
        RemoteMethod method,
        Call call,
        @Nullable RemoteClient target,
        List<ServerActor> mentioned) {
    boolean isReliable() {
        return method.rpc().isReliable();
    }

    void reportNotHeld(Faults faults) {
        if (target != null) {
            faults.report(
                    method.label(),
                    Faults.Kind.NOT_RELEVANT,
                    "A call was dropped, because the client that it was for does not hold the actor.");
        }
    }
}
