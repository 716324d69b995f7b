package dev.onrep.internal.world;

import dev.onrep.spi.Invocation;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Knows when a client is running a predicted call, in which nothing may happen that could not be taken back. */
public final class Speculation {
    private @Nullable ActorCore actor;
    private boolean replaying;

    void run(ActorCore core, Invocation call, boolean replay) throws Throwable {
        actor = core;
        replaying = replay;
        try {
            call.runUnchecked();
        } finally {
            actor = null;
            replaying = false;
        }
    }

    /** Runs what is the same on every side and needs no taking back, such as a constructor. */
    <T> T aside(Supplier<T> work) {
        ActorCore predicting = actor;
        actor = null;
        try {
            return work.get();
        } finally {
            actor = predicting;
        }
    }

    /** The actor whose predicted call is running, or null. */
    @Nullable
    ActorCore actor() {
        return actor;
    }

    public boolean isReplaying() {
        return replaying;
    }

    public void forbid(String method) {
        if (actor != null) {
            throw new IllegalStateException(
                    method + " cannot be used while a client predicts a call on " + actor
                            + ", because it could not be rolled back. Use it if hasAuthority(), or in a @ReplicatedUsing callback.");
        }
    }
}
