package dev.onrep;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes actors through their lives: spawn, begin play, tick, destroy, end play. */
final class Play {
    private final WorldCore world;
    private final ArrayDeque<ActorCore> waiting = new ArrayDeque<>();
    private final ArrayDeque<ActorCore> dying = new ArrayDeque<>();
    private final List<ActorCore> ticking = new ArrayList<>();
    private boolean tickingHasEnded;
    private boolean begun;

    Play(WorldCore world) {
        this.world = world;
    }

    <A extends Actor> A spawn(Class<A> type, Consumer<? super A> setUp) {
        world.lifecycle.requireTickingThread("spawn");
        world.lifecycle.requireOpen("spawn");
        world.speculation.forbid("spawn");
        if (world.actors.isConstructing()) {
            throw new IllegalStateException(
                    "spawn cannot be used in an actor's constructor, which runs alike on every side."
                            + " Spawn in beginPlay, if hasAuthority().");
        }
        if (GameState.class.isAssignableFrom(type) && world.actors.gameState != null) {
            throw new IllegalStateException(GameState.onlyOne(type));
        }
        ActorCore core = create(ActorType.of(type), world.actors.reserveIds(1), null, false);
        A actor = type.cast(core.actor());
        world.side().adopt(core);
        try {
            setUp.accept(actor);
        } catch (RuntimeException | Error e) {
            world.faults.guard(() -> destroy(core));
            throw e;
        }
        core.ready = true;
        if (begun) {
            begin(core);
        } else {
            waiting.add(core);
        }
        return actor;
    }

    ActorCore create(ActorType type, long id, @Nullable String placedName, boolean isReplica) {
        ActorCore core = world.actors.create(type, id, placedName, isReplica);
        if (type.ticks) {
            ticking.add(core);
        }
        return core;
    }

    /** Builds one placed actor, or reports why not and returns null. */
    @Nullable
    ActorCore place(Level.Placement<?> placement, long id) {
        ActorCore core;
        try {
            core = create(ActorType.of(placement.type()), id, placement.name(), false);
        } catch (Throwable e) {
            world.faults.thrown(e);
            return null;
        }
        core.isReplica = world.isClient() && core.settings.replicates;
        world.faults.guard(() -> placement.setUp(core.actor()));
        core.isReplica = world.isClient() && core.settings.replicates;
        core.builtByClients = world.isClient() || core.settings.loadsOnClient;
        return core;
    }

    /** Lets an actor begin play at the next {@link #beginWaiting} after the level has begun. */
    void ready(ActorCore core) {
        if (!core.ready) {
            core.ready = true;
            waiting.add(core);
        }
    }

    void beginLevel() {
        begun = true;
    }

    boolean hasBegun() {
        return begun;
    }

    void beginWaiting() {
        while (begun && !waiting.isEmpty()) {
            begin(waiting.remove());
        }
    }

    private void begin(ActorCore core) {
        if (!core.destroyed) {
            core.begunPlay = true;
            world.faults.guard(core.actor()::beginPlay);
            world.tellListeners(listener -> listener.actorBeganPlay(core.actor()));
        }
    }

    /** An actor that is spawned during the loop first ticks in the next one. */
    void tick(float seconds) {
        if (tickingHasEnded) {
            tickingHasEnded = false;
            ticking.removeIf(core -> core.endedPlay);
        }
        for (int i = 0, count = ticking.size(); i < count; i++) {
            ActorCore core = ticking.get(i);
            if (core.begunPlay && !core.destroyed) {
                try {
                    core.actor().tick(seconds);
                } catch (Throwable e) {
                    world.faults.thrown(e);
                }
            }
        }
    }

    void destroy(ActorCore core) {
        core.requireLive("destroy");
        world.speculation.forbid("destroy");
        if (core.destroyed) {
            return;
        } else if (core.isReplica) {
            throw new IllegalStateException("A client cannot destroy " + core
                    + ", which is the server's. Call destroy if hasAuthority(), or ask for it with a @Server call.");
        }
        if (core.actor().prepareToBeDestroyed()) {
            core.destroyed = true;
            dying.add(core);
        }
    }

    void endDestroyed() {
        while (!dying.isEmpty()) {
            end(dying.remove(), EndPlayReason.DESTROYED);
        }
    }

    void end(ActorCore core, EndPlayReason reason) {
        if (core.endedPlay) {
            return;
        }
        core.destroyed = true;
        world.relevancy.takeLastVerdicts(core);
        if (core.begunPlay) {
            world.faults.guard(() -> core.actor().endPlay(reason));
            world.tellListeners(listener -> listener.actorEndedPlay(core.actor(), reason));
        } else if (core.ready && !begun) {
            waiting.remove(core);
        }
        core.endedPlay = true;
        tickingHasEnded |= core.type.ticks;
        world.timers.cancelAll(core);
        world.serverCallbacks.forget(core);
        world.actors.remove(core);
        // When the whole level ends, clients learn of that and not of each actor.
        if (reason == EndPlayReason.DESTROYED) {
            core.ownership.release();
            if (core.record != null) {
                core.record.destroyed();
            }
        }
    }

    /** Ends all actors, newest first, except that the game state and game mode serve the others to the last. */
    void endLevel(EndPlayReason reason) {
        endDestroyed();
        begun = false;
        for (List<ActorCore> left = world.actors.snapshot(); !left.isEmpty(); left = world.actors.snapshot()) {
            waiting.clear();
            Collections.reverse(left);
            left.sort(Comparator.comparing(
                    core -> core.actor() instanceof GameState || core.actor() instanceof GameMode));
            left.forEach(core -> end(core, core.destroyed ? EndPlayReason.DESTROYED : reason));
        }
        dying.clear();
        ticking.clear();
    }
}
