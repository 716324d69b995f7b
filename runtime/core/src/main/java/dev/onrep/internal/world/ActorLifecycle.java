package dev.onrep.internal.world;

import dev.onrep.EndPlayReason;
import dev.onrep.spi.NetObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes actors through their lives: spawn, begin play, tick, destroy, end play. */
public final class ActorLifecycle {

    private final WorldContext context;

    private final ArrayDeque<ActorCore> waiting = new ArrayDeque<>();
    private final ArrayDeque<ActorCore> dying = new ArrayDeque<>();
    /**
     * Actors that have ended play in this tick. They keep their owners until its end, so that their last calls and state reach that client.
     */
    private final List<ActorCore> ended = new ArrayList<>();

    private final List<ActorCore> ticking = new ArrayList<>();
    private boolean tickingHasEnded;
    private boolean begun;
    private boolean holding;
    private boolean endingLevel;

    ActorLifecycle(WorldContext context) {
        this.context = context;
    }

    /** {@return a new actor that is not a replica} The caller sets it up, and then calls {@link #beginNow}. */
    public ActorCore spawn(ActorType type) {
        context.calls.forbid("spawn");
        if (context.actors.isConstructing()) {
            throw new IllegalStateException("spawn cannot be used in a constructor, which runs alike on every side."
                    + " Spawn in beginPlay, if hasAuthority().");
        }
        ActorCore core = create(type, context.actors.reserveIds(1), null, false);
        context.announce(listener -> listener.added(core));
        return core;
    }

    /** Has an actor begin play: at once if the level has begun, and otherwise with the level. */
    public void beginNow(ActorCore core) {
        if (begun && !holding) {
            core.ready = true;
            begin(core);
        } else {
            ready(core);
        }
    }

    /** {@return the existing actor with an id or else a new one, marked as a replica} A constructor's exception is passed on. */
    public ActorCore replica(ActorType type, long id, @Nullable String placedName) {
        ActorCore placed = context.actors.get(id);
        ActorCore core = placed != null ? placed : create(type, id, placedName, true);
        core.isReplica = true;
        return core;
    }

    ActorCore create(ActorType type, long id, @Nullable String placedName, boolean isReplica) {
        ActorCore core = context.actors.create(type, id, placedName, isReplica);
        if (type.ticks) {
            ticking.add(core);
        }
        return core;
    }

    /** Builds one placed actor, or reports why not and returns null. */
    public @Nullable ActorCore place(Class<? extends NetObject> type, long id, String name, Consumer<ActorCore> setUp) {
        ActorCore core = context.faults.guardOrNull(() -> create(context.typeOf(type), id, name, false));
        if (core == null) {
            return null;
        }
        core.isReplica = context.isClient && core.settings.replicates();
        ActorType constructed = core.type;
        core.beingPlaced = true;
        context.faults.guard(() -> setUp.accept(core));
        core.beingPlaced = false;
        // The set-up may have called setReplicates.
        core.isReplica = context.isClient && core.settings.replicates();
        core.builtByClients = context.isClient || core.settings.has(ReplicationSettings.Flag.LOADS_ON_CLIENT);
        if (!core.builtByClients && core.type != constructed) {
            core.builtByClients = true;
            context.faults.thrown(
                    new IllegalStateException(
                            "Clients build " + core
                                    + " after all, because its set-up has added a component. Call setNetLoadOnClient(false) before that."));
        }
        return core;
    }

    /** Lets an actor begin play at the next {@link #beginWaiting} after the level has begun. */
    public void ready(ActorCore core) {
        if (!core.ready) {
            core.ready = true;
            waiting.add(core);
        }
    }

    /** Has new actors wait with beginning play until {@link #beginHeld}. */
    public void hold() {
        holding = true;
    }

    public void beginHeld() {
        if (holding) {
            holding = false;
            beginWaiting();
        }
    }

    public void beginLevel() {
        begun = true;
    }

    public boolean hasBegun() {
        return begun;
    }

    public boolean isEndingLevel() {
        return endingLevel;
    }

    public void beginWaiting() {
        while (begun && !waiting.isEmpty()) {
            begin(waiting.remove());
        }
        context.components.beginWaiting();
    }

    private void begin(ActorCore core) {
        if (!core.destroyed) {
            core.begunPlay = true;
            context.stepper.add(core);
            context.rewinder.add(core);
            context.components.beginAll(core);
            core.hooks().beginPlay(core);
            context.components.withdrawOffers(core);
        }
    }

    /** Ticks the actors and components. An actor that is spawned during this first ticks in the next tick. */
    public void tick(float seconds) {
        if (tickingHasEnded) {
            tickingHasEnded = false;
            ticking.removeIf(core -> core.endedPlay);
        }
        List<NetCore> tickingComponents = context.components.ticking();
        for (int i = 0, count = ticking.size(); i < count; i++) {
            tick(ticking.get(i), seconds);
        }
        for (int i = 0; i < tickingComponents.size(); i++) {
            tick(tickingComponents.get(i), seconds);
        }
    }

    private void tick(NetCore core, float seconds) {
        if (core.begunPlay && !core.isDestroyed()) {
            context.faults.guard(() -> core.hooks().tick(core, seconds));
        }
    }

    /** {@return whether an actor is yet to be destroyed} This throws if the game may not destroy the actor here and now. */
    public boolean canDestroy(ActorCore core) {
        core.requireLive("destroy");
        if (context.calls.hasJoined(core) || (core.destroyed && context.calls.isPredicting())) {
            return !core.destroyed;
        }
        context.calls.forbid("destroy");
        // A predicted spawn is this client's own until the server's has taken its place.
        if (!core.destroyed && core.isReplica && core.id > 0) {
            throw new IllegalStateException("A client cannot destroy " + core
                    + ", which is the server's. Call destroy if hasAuthority(), or ask for it with a @Server call.");
        }
        return !core.destroyed;
    }

    /** Stops an actor's ticking. The actor ends play in {@link #endDestroyed}. */
    public void destroy(ActorCore core) {
        core.destroyed = true;
        dying.add(core);
    }

    public void endDestroyed() {
        do {
            while (!dying.isEmpty()) {
                end(dying.remove(), EndPlayReason.DESTROYED);
            }
        } while (context.components.endNextDestroyed());
    }

    /** Revives a replica whose destruction was predicted, so that a rollback can replay on it, or removes it again. No hook runs. */
    public void showToReplay(ActorCore core, boolean shown) {
        core.destroyed = !shown;
        if (shown) {
            context.actors.add(core);
        } else {
            context.actors.remove(core);
        }
    }

    public void end(ActorCore core, EndPlayReason reason) {
        if (core.endedPlay) {
            return;
        }
        core.destroyed = true;
        context.announce(listener -> listener.ending(core));
        context.relevancy.takeLastVerdicts(core);
        if (core.begunPlay) {
            core.hooks().endPlay(core, reason);
        } else if (core.ready && !begun) {
            waiting.remove(core);
        }
        context.components.endAll(core, reason);
        if (core.movement.children().isEmpty()) {
            core.movement.end();
        } else {
            context.relevancy.orphanChildren(core, core.movement::end);
        }
        core.endedPlay = true;
        tickingHasEnded |= core.type.ticks;
        context.timers.cancelAll(core);

        context.actors.remove(core);
        // When the whole level ends, clients learn of that and not of each actor.
        if (reason == EndPlayReason.DESTROYED) {
            ended.add(core);
            core.ownership.owned().forEach(context.relevancy::orphan);
        }
        context.announce(listener -> listener.ended(core, reason == EndPlayReason.DESTROYED));
    }

    /** Takes the actors that have ended play from their owners. Call this once the tick's data has been sent. */
    public void forgetEnded() {
        ended.forEach(core -> core.ownership.leaveOwner());
        ended.clear();
    }

    /** Ends all actors, newest first. The game state and game mode end last, so that the others can still use them. */
    public void endLevel(EndPlayReason reason) {
        endDestroyed();
        begun = false;
        endingLevel = true;
        for (List<ActorCore> left = context.actors.snapshot(); !left.isEmpty(); left = context.actors.snapshot()) {
            waiting.clear();
            Collections.reverse(left);
            left.sort(Comparator.comparing(
                    core -> core.kind == ActorCore.Kind.GAME_STATE || core.kind == ActorCore.Kind.GAME_MODE));
            left.forEach(core -> end(core, core.destroyed ? EndPlayReason.DESTROYED : reason));
        }
        endingLevel = false;
        dying.clear();
        ticking.clear();
    }
}
