package dev.onrep.internal.call;

import dev.onrep.internal.base.Features;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.measure.Meter;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Letter;
import dev.onrep.internal.state.RemoteMethod;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The seam of calls and answers that take one connection's background. */
public interface BackgroundPost {
    interface Maker {
        BackgroundPost make(Connection connection, @Nullable Meter meter);
    }

    /** A marked letter waits for a mark in the stream. No more of it is sent once the withdrawal says so. */
    default void send(
            Letter letter, ClassLayout layout, RemoteMethod method, boolean marked, BooleanSupplier withdrawal) {
        throw Features.missing(BackgroundPost.class);
    }

    /** {@return the next letter that has come, given how many marks the stream has had in all} */
    default @Nullable Letter next(long marks) {
        return null;
    }

    /** Drops all that has come. */
    default void discard() {}
}
