package dev.onrep.internal.world;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.server.ReplicationSettings;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.state.ClassLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes components through their lives, within those of their actors. */
public final class ComponentLifecycle {
    private static final int MOST_COMPONENTS = 256;

    private final WorldContext context;
    private final ActorRegistry actors;
    private final Timers timers;
    private final ServerCallbacks serverCallbacks;
    private final Set<ComponentCore> ticking = new LinkedHashSet<>();
    private final ArrayDeque<ComponentCore> waiting = new ArrayDeque<>();
    private final ArrayDeque<ComponentCore> dying = new ArrayDeque<>();
    private boolean constructing;

    ComponentLifecycle(WorldContext context, ActorRegistry actors, Timers timers, ServerCallbacks serverCallbacks) {
        this.context = context;
        this.actors = actors;
        this.timers = timers;
        this.serverCallbacks = serverCallbacks;
    }

    public ComponentCore add(ActorCore owner, ActorType type, Consumer<ComponentCore> setUp) {
        context.requireTickingThread("addComponentByClass");
        context.speculation.forbid("addComponentByClass");
        boolean builds = owner.constructed() == null
                || (owner.beingPlaced && owner.settings.has(ReplicationSettings.Flag.LOADS_ON_CLIENT));
        checkRoom(owner, builds);
        ComponentCore core = builds ? build(owner, type) : create(owner, type, actors.reserveIds(1), null);
        if (!builds) {
            serverCallbacks.watch(core);
            ServerAdapter.join(core);
        }
        try {
            setUp.accept(core);
        } catch (RuntimeException | Error e) {
            if (!builds) {
                Optional.ofNullable(core.record).ifPresent(TrackedActor::withdraw);
                core.record = null;
                destroy(core);
            }
            throw e;
        }
        if (!requireNonNull(owner.components).beginning) {
            begin(core);
        }
        return core;
    }

    private void checkRoom(ActorCore owner, boolean builds) {
        int count = owner.components == null ? 0 : builds ? owner.components.built.length : owner.components.all.size();
        int limit = builds ? ClassLayout.MOST_COMPONENTS : MOST_COMPONENTS;
        if (constructing) {
            throw new IllegalStateException(
                    "addComponentByClass cannot be used in a component's constructor. Use it in the actor's, or in beginPlay if hasAuthority().");
        } else if (owner.destroyed) {
            throw new IllegalStateException(owner + " cannot take a component, because it is destroyed.");
        } else if (count == limit) {
            throw new IllegalStateException(owner + " cannot take component number " + (count + 1)
                    + ", over the limit of " + limit + (builds ? " that are built with an actor." : "."));
        }
    }

    private ComponentCore build(ActorCore owner, ActorType type) {
        int position = owner.type.layout.components().size();
        ComponentCore core = create(
                owner,
                type,
                owner.id > 0 ? ClassLayout.componentId(owner.id, position) : actors.reserveIds(1),
                owner.type);

        owner.type = ActorTypes.with(owner.type, type);
        if (type.layout.predicts()) {
            owner.movement.setReplicated(true);
        }
        return core;
    }

    /** Makes a client's copy of one that the server has added. It lets through what the constructor throws. */
    ComponentCore replica(ActorCore owner, ActorType type, long id) {
        ComponentCore core = create(owner, type, id, null);
        waiting.add(core);
        return core;
    }

    private ComponentCore create(ActorCore owner, ActorType type, long id, @Nullable ActorType builtOn) {
        ComponentCore core = new ComponentCore(owner, type, id, builtOn);
        ComponentFamily family = owner.components == null ? new ComponentFamily() : owner.components;
        owner.components = family;
        if (builtOn != null) {
            family.beginBuilding(core);
        }
        constructing = true;
        try {
            actors.construct(core);
        } finally {
            constructing = false;
        }
        family.all.add(core);
        return core;
    }

    void beginWaiting() {
        while (!waiting.isEmpty()) {
            begin(waiting.remove());
        }
    }

    void beginAll(ActorCore owner) {
        ComponentFamily family = owner.components;
        if (family != null) {
            family.beginning = true;
            for (int i = 0; i < family.all.size(); i++) {
                begin(family.all.get(i));
            }
            family.beginning = false;
        }
    }

    private void begin(ComponentCore core) {
        if (core.actorCore().begunPlay && !core.begunPlay && !core.destroyed) {
            core.begunPlay = true;
            if (core.type.ticks) {
                ticking.add(core);
            }
            context.hooks.beginPlay(core);
        }
    }

    /** {@return those that tick in this step, which leaves out what the actors' ticks add} */
    List<ComponentCore> ticking() {
        return ticking.isEmpty() ? List.of() : List.copyOf(ticking);
    }

    public void destroy(ComponentCore core) {
        core.requireLive("destroyComponent");
        context.speculation.forbid("destroyComponent");
        if (core.isReplica() && !core.isDestroyed()) {
            throw new IllegalStateException(
                    "A client cannot destroy " + core
                            + ", which is the server's. Call destroyComponent if hasAuthority(), or ask for it with a @Server call.");
        } else if (!core.isDestroyed()) {
            core.destroyed = true;
            dying.add(core);
        }
    }

    /** Returns whether there was one to end. */
    boolean endNextDestroyed() {
        ComponentCore core = dying.poll();
        if (core != null) {
            end(core);
        }
        return core != null;
    }

    /** Newest first. Each can still find all the others in its {@code endPlay}. */
    void endAll(ActorCore owner, ActorHooks.Ending reason) {
        if (owner.components != null) {
            // One that was destroyed by itself is gone from the actor's last state.
            owner.components.all.stream()
                    .filter(core -> core.destroyed)
                    .collect(toFixedList())
                    .forEach(this::end);
            List<ComponentCore> all = new ArrayList<>(owner.components.all);
            Collections.reverse(all);
            all.forEach(core -> endPlay(core, reason));
            all.forEach(this::forget);
        }
    }

    /** Ends one whose actor goes on. */
    void end(ComponentCore core) {
        if (core.endedPlay) {
            return;
        }
        core.destroyed = true;
        endPlay(core, ActorHooks.Ending.DESTROYED);
        forget(core);
        if (!core.isReplica()) {
            requireNonNull(core.actorCore().components).destroyedBits |= core.bit();
            Optional.ofNullable(core.carrier().record)
                    .ifPresent(core.carrier() == core ? TrackedActor::destroyed : TrackedActor::builtComponentEnded);
            core.actorCore().flush();
        }
    }

    private void endPlay(ComponentCore core, ActorHooks.Ending reason) {
        if (core.begunPlay) {
            context.hooks.endPlay(core, reason);
        }
    }

    private void forget(ComponentCore core) {
        core.destroyed = true;
        core.endedPlay = true;
        requireNonNull(core.actorCore().components).all.remove(core);
        ticking.remove(core);
        timers.cancelAll(core);
        serverCallbacks.forget(core);
        actors.remove(core);
    }
}
