package dev.onrep.internal.rpc;

import dev.onrep.internal.measure.Meter;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.RemoteMethod;
import org.jspecify.annotations.Nullable;

/**
 * A call or a response that is waiting to be sent.
 *
 * @param layout the layout of the actor, or of the added component, that the call is on
 */
public record OutgoingRpc(ClassLayout layout, RemoteMethod method, RpcMessage message) {
    /** The approximate size of a call without its arguments. */
    private static final int HEADER_BYTES = 6;

    public boolean isReliable() {
        return method.rpc().isReliable();
    }

    public boolean isForBackground() {
        return message.isForBackground(method);
    }

    public int bodyBytes() {
        return message.body().length() / 8;
    }

    /**
     * {@return about how many bytes the call takes of the connection's budget} A background call's body counts against a separate budget.
     */
    public int budgetBytes() {
        return HEADER_BYTES + (isForBackground() ? 0 : bodyBytes());
    }

    /** Reports the bits that this call has taken to the profiler, if there is one. */
    public void reportTo(Meter.@Nullable Writes profile, int bits, boolean last) {
        if (profile != null) {
            profile.call(layout, method.index(), bits, last);
        }
    }
}
