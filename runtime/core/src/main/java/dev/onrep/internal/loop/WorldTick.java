package dev.onrep.internal.loop;

import static java.util.Objects.requireNonNullElse;

import dev.onrep.DisconnectReason;
import dev.onrep.EndPlayReason;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.measure.Instruments;
import dev.onrep.internal.world.Timers;
import dev.onrep.internal.world.WorldContext;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The steps of one tick of a world, and of its end. {@link TickLoop} decides on which thread and when they run. */
public final class WorldTick {
    /** The cause of closing when the game itself has asked for it. */
    public static final CloseCause CLOSED = new CloseCause(DisconnectReason.CLOSED, "The world was closed.");

    /**
     * What the world's modules are told.
     *
     * @param beforeTick takes the period of the ticks
     */
    public record Events(LongConsumer beforeTick, Runnable afterSend, Runnable afterTick, Runnable afterEnd) {}

    public final NetworkSide side;

    private final WorldContext context;
    private final Instruments instruments;
    private final Events events;
    private boolean paused;
    private long lastStep = Long.MAX_VALUE;
    private volatile boolean disconnectRequested;
    private volatile @Nullable CloseCause closedBy;

    public WorldTick(WorldContext context, NetworkSide side, Instruments instruments, Events events) {
        this.events = events;
        this.context = context;
        this.side = side;
        this.instruments = instruments;
    }

    /** Stops the actors' ticks and timers at once, and the fixed steps after one of them. Replication goes on. */
    public void pause(long afterStep) {
        paused = true;
        lastStep = afterStep;
    }

    public void resume() {
        paused = false;
        lastStep = Long.MAX_VALUE;
    }

    /** Has the next tick begin to end the connections. Any thread may call this. */
    public void disconnect() {
        disconnectRequested = true;
    }

    boolean isDisconnecting() {
        return disconnectRequested;
    }

    /** {@return why the network has closed, if it has} Any thread may ask. */
    public @Nullable CloseCause closedBy() {
        return closedBy;
    }

    void step(float seconds, long periodNanos, Runnable tasks) {
        long elapsedNanos = Timers.nanos(seconds);
        events.beforeTick().accept(periodNanos > 0 ? periodNanos : elapsedNanos);
        context.clock.tick(elapsedNanos);
        instruments.phase("receive");
        side.receive();
        instruments.phase("tasks and timers");
        tasks.run();
        side.step(elapsedNanos, lastStep);
        if (!paused) {
            context.timers.advance(elapsedNanos);
            instruments.phase("actors");
            context.lifecycle.tick(seconds);
        }
        if (disconnectRequested) {
            side.startToClose();
            side.disconnect();
        }
        publish();
        events.afterSend().run();
        side.afterSend();
        events.afterTick().run();
    }

    /** Whether the connection has ended, and the world with it. */
    boolean mustClose() {
        return side.closeCause() != null;
    }

    /** Tells the peers and closes the transport, once. This runs no game code, so any thread may call it. */
    void closeNetwork() {
        if (closedBy == null) {
            CloseCause why = requireNonNullElse(side.closeCause(), CLOSED);
            try {
                side.closeNetwork();
            } finally {
                closedBy = why;
            }
            instruments.endTick(context.clock.networkNanos());
        }
    }

    /** Sends what is left, closes the network, and ends play. The players are logged out even if the transport throws. */
    void shutDown() {
        side.startToClose();
        try {
            sendLastTick();
        } finally {
            try {
                closeNetwork();
            } finally {
                endPlay();
            }
        }
    }

    private void sendLastTick() {
        if (closedBy == null && !mustClose()) {
            side.prepareLastTick();
            publish();
        }
    }

    private void endPlay() {
        side.closeGame();
        // Futures fail once while the actors still play, and once more for the calls that they make as they end.
        context.results.poll();
        context.lifecycle.endLevel(EndPlayReason.QUIT);
        context.router.close();
        context.results.poll();
        events.afterEnd().run();
    }

    /** Runs the end of a tick. A closing world runs this too, so that its last calls have a chance to arrive. */
    private void publish() {
        instruments.phase("end play");
        context.results.poll();
        context.lifecycle.endDestroyed();
        context.serverCallbacks.run();
        context.lifecycle.endDestroyed();
        side.send();
        context.lifecycle.forgetEnded();
        instruments.endTick(context.clock.networkNanos());
    }
}
