package dev.onrep;

import dev.onrep.internal.world.Timers;

/** A timer that {@link Actor#setTimer} has started. Keep it if you may have to cancel the timer. For the ticking thread. */
public final class TimerHandle {
    private final WorldCore world;
    private final Timers.Timer timer;

    TimerHandle(WorldCore world, Timers.Timer timer) {
        this.world = world;
        this.timer = timer;
    }

    /** Stops the timer, if it is active. */
    public void cancel() {
        world.context.requireTickingThread("cancel");
        world.lifecycle.calls.forbid("cancel");
        world.timers.cancel(timer);
    }

    /** {@return whether the timer is yet to fire, or to fire again} */
    public boolean isActive() {
        return world.timers.isActive(timer);
    }
}
