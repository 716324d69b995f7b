package dev.onrep;

/** A timer that {@link Actor#setTimer} has started. For the ticking thread. */
public final class TimerHandle {
    final ActorCore owner;
    final Runnable action;
    final long periodNanos;
    final long order;
    long dueNanos;

    TimerHandle(ActorCore owner, Runnable action, long dueNanos, long periodNanos, long order) {
        this.owner = owner;
        this.action = action;
        this.dueNanos = dueNanos;
        this.periodNanos = periodNanos;
        this.order = order;
    }

    /** Stops the timer, if it is active. */
    public void cancel() {
        owner.world.lifecycle.requireTickingThread("cancel");
        owner.world.speculation.forbid("cancel");
        owner.world.timers.cancel(this);
    }

    /** {@return whether the timer is yet to fire, or to fire again} */
    public boolean isActive() {
        return owner.world.timers.isActive(this);
    }
}
