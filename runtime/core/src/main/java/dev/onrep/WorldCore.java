package dev.onrep;

import dev.onrep.internal.base.Guard;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.WorldClock;
import dev.onrep.internal.diagnose.profile.Profiler;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.loop.TickLoop;
import dev.onrep.internal.loop.WorldTick;
import dev.onrep.internal.prediction.PredictedSpawner;
import dev.onrep.internal.probe.WorldProbe;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.module.Hosting;
import dev.onrep.spi.module.ModuleHost;
import dev.onrep.spi.module.Vitals;
import dev.onrep.spi.module.WorldHooks;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Wires the parts of a world together, and implements the public operations that need more than one of those parts. */
final class WorldCore {
    final WorldSettings settings;
    final WorldContext context;
    final Profiler profiler;
    final Modules modules;

    /** Null unless this is the server of one of several rooms. */
    final @Nullable Hosting hosting;

    final Side side;
    final WorldTick tick;
    final TickLoop loop;

    @Nullable
    Level level;

    private final PredictedSpawner predictedSpawner;
    private @Nullable Disconnect disconnect;

    WorldCore(
            NetWorld front,
            NetMode netMode,
            WorldSettings settings,
            Limits limits,
            WorldClock clock,
            @Nullable Hosting hosting,
            Function<WorldCore, Side> sides) {
        this.settings = settings;
        context = new WorldContext(front, netMode, limits, settings.stepRate, clock, settings.onError, Hooks.ACCESS);
        this.hosting = hosting;
        context.setRoom(hosting == null ? settings.room : hosting.room());
        profiler = new Profiler(context, settings.profiling);
        predictedSpawner = new PredictedSpawner(context);
        modules = new Modules(context.faults);
        side = sides.apply(this);
        context.router.connect(side);
        tick = new WorldTick(
                context,
                side,
                profiler,
                new WorldTick.Events(modules::tickBeginning, this::tellTickEnded, modules::tickOver, modules::close));
        loop = new TickLoop(context, tick);
    }

    void start() {
        Guard.orUndo(
                () -> {
                    modules.attach(settings.modules, moduleHost());
                    if (hosting != null) {
                        hosting.bind(context, loop, modules.hooks);
                    }
                    loop.start();
                },
                modules::close);
    }

    private ModuleHost moduleHost() {
        return new ModuleHost(
                context,
                loop,
                settings.services::put,
                this::vitals,
                id -> side instanceof ClientSide own ? own.client.replicaOf(id) : null,
                Level::placedNames);
    }

    private Vitals vitals() {
        return new Vitals(
                context,
                side instanceof AuthoritySide authority ? authority.server : null,
                () -> side instanceof ClientSide own ? own.client.connection() : null,
                tick::closedBy,
                modules.hooks);
    }

    private void tellTickEnded() {
        if (!modules.hooks.isEmpty()) {
            profiler.phase("modules");
            modules.tickEnded();
            profiler.endTick(context.clock.networkNanos());
        }
    }

    static WorldCore of(NetCore core) {
        return core.context.front.core;
    }

    <A extends Actor> A spawn(Class<A> type, Consumer<? super A> setUp) {
        context.requireTickingThread("spawn");
        if (loop.hasEnded()) {
            throw new IllegalStateException(
                    "spawn was called on " + this + ", which is closed (" + disconnect() + ").");
        } else if (GameState.class.isAssignableFrom(type) && context.actors.gameState() != null) {
            throw new IllegalStateException(GameState.onlyOne(type));
        }
        A actor = type.cast(context.lifecycle.spawn(context.typeOf(type)).object());
        if (side instanceof AuthoritySide authority) {
            authority.numberIfPlayerState(actor);
        }
        Guard.orUndo(() -> setUp.accept(actor), () -> context.faults.guard(actor::destroy));
        context.lifecycle.beginNow(actor.core);
        return actor;
    }

    <A extends Actor> A spawnPredicted(Class<A> type, Consumer<? super A> setUp) {
        context.requireTickingThread("spawnPredicted");
        return type.cast(predictedSpawner.spawn(
                context.typeOf(type), made -> setUp.accept(type.cast(made)), inCall -> spawn(type, inCall)));
    }

    TimerHandle setTimer(NetCore owner, float seconds, boolean looping, float firstDelay, Runnable action) {
        owner.requireLive("setTimer");
        context.calls.forbid("setTimer");
        return new TimerHandle(context, context.timers.start(owner, seconds, looping, firstDelay, action));
    }

    /** Builds one placed actor, or reports why not and returns null. */
    @Nullable
    ActorCore place(Level.Placement<?> placement, long id) {
        return context.lifecycle.place(
                placement.type(), id, placement.name(), core -> placement.setUp((Actor) core.object()));
    }

    /** Returns why the world has closed, or null. Any thread may call this, and all get the same object. */
    @Nullable
    Disconnect disconnect() {
        CloseCause why = tick.closedBy();
        if (why == null) {
            return null;
        }
        synchronized (this) {
            disconnect = disconnect == null ? new Disconnect(why) : disconnect;
            return disconnect;
        }
    }

    NetProfile profile() {
        if (!settings.profiling) {
            throw new IllegalStateException(this + " is not profiling. Call profiling(true) on its builder.");
        }
        return loop.betweenTicks("getProfile", () -> new NetProfile(profiler.profile()));
    }

    WorldProbe probe() {
        return new WorldProbe(
                context,
                loop,
                tick,
                side instanceof AuthoritySide authority ? authority.server : null,
                side instanceof ClientSide own ? own.client : null,
                () -> modules.tell(WorldHooks::settle));
    }

    AuthoritySide requireAuthority(String method) {
        context.requireAuthority(method);
        return (AuthoritySide) side;
    }

    void tellListeners(Consumer<WorldListener> event) {
        for (WorldListener listener : settings.listeners) {
            context.faults.guard(() -> event.accept(listener));
        }
    }

    @Override
    public String toString() {
        return context.toString();
    }
}
