package dev.onrep;

import dev.onrep.internal.link.Limits;
import dev.onrep.internal.probe.WorldProbe;
import dev.onrep.internal.profile.Instruments;
import dev.onrep.internal.profile.Recorder;
import dev.onrep.internal.profile.Traffic;
import dev.onrep.internal.state.Faults;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Wires the parts of a world together, and lists the steps of a tick. */
final class WorldCore {
    final NetWorld front;
    final NetMode netMode;
    final WorldSettings settings;
    final Limits limits;
    final Faults faults;
    final Instruments instruments;
    final Lifecycle lifecycle;
    final ActorRegistry actors;
    final Play play;
    final Timers timers;
    final RpcRouter router;
    final RelevancyRules relevancy;
    final ServerCallbacks serverCallbacks;
    final Speculation speculation = new Speculation();

    volatile String label;

    @Nullable
    Level level;

    long nowNanos;
    boolean paused;

    private final Side side;

    WorldCore(NetWorld front, NetMode netMode, WorldSettings settings, Limits limits, Function<WorldCore, Side> sides) {
        this.front = front;
        this.netMode = netMode;
        this.settings = settings;
        this.limits = limits;
        label = switch (netMode) {
            case STANDALONE -> "Standalone";
            case DEDICATED_SERVER, LISTEN_SERVER -> "Server";
            case CLIENT -> "Client";
        };
        faults = new Faults(this, settings.onError);
        instruments = new Instruments(settings.profiling ? new Traffic() : null, new Recorder(this));
        lifecycle = new Lifecycle(this);
        actors = new ActorRegistry(this);
        play = new Play(this);
        timers = new Timers(faults);
        router = new RpcRouter(this);
        relevancy = new RelevancyRules(this);
        serverCallbacks = new ServerCallbacks(this);
        side = sides.apply(this);
        settings.services.put(WorldProbe.class, new Probe(this));
    }

    void step(float seconds) {
        long elapsedNanos = Timers.nanos(seconds);
        nowNanos += elapsedNanos;
        Recorder recorder = instruments.recorder();
        recorder.phase("receive");
        side.receive();
        recorder.phase("tasks and timers");
        lifecycle.runTasks();
        if (!paused) {
            timers.advance(elapsedNanos);
            recorder.phase("actors");
            play.tick(seconds);
        }
        publish();
        side.afterSend();
    }

    /** The end of a tick, which a closing world also runs, so that its last calls have a chance to arrive. */
    void publish() {
        instruments.recorder().phase("end play");
        play.endDestroyed();
        serverCallbacks.run();
        play.endDestroyed();
        side.send();
        instruments.endTick(nowNanos);
    }

    NetProfile profile() {
        Traffic traffic = instruments.traffic();
        if (traffic == null) {
            throw new IllegalStateException(this + " is not profiling. Call profiling(true) on its builder.");
        }
        return lifecycle.betweenTicks("getProfile", () -> new NetProfile(traffic.profile(label)));
    }

    Side side() {
        return side;
    }

    boolean isClient() {
        return netMode == NetMode.CLIENT;
    }

    AuthoritySide requireAuthority(String method) {
        if (side instanceof AuthoritySide authority) {
            return authority;
        }
        throw new IllegalStateException(method + " works only on the server, but this is " + this
                + ". Call it if hasAuthority(), or ask for it with a @Server call.");
    }

    void tellListeners(Consumer<WorldListener> event) {
        for (WorldListener listener : settings.listeners) {
            faults.guard(() -> event.accept(listener));
        }
    }

    @Override
    public String toString() {
        return label;
    }
}
