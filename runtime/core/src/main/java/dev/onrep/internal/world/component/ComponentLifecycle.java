package dev.onrep.internal.world.component;

import static dev.onrep.internal.platform.Platform.toFixedList;

import dev.onrep.EndPlayReason;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.ActorType;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes components through their lives, within those of their actors. */
public final class ComponentLifecycle {
    /** A component that is there before its actor begins play, and that {@code beginPlay} must not add a second time. */
    private record Offer(ComponentCore component, Consumer<Runnable> runsSetUp) {}

    private static final int MOST_COMPONENTS = 256;

    private final WorldContext context;

    private final Set<ComponentCore> ticking = new LinkedHashSet<>();
    private final ArrayDeque<ComponentCore> waiting = new ArrayDeque<>();
    private final ArrayDeque<ComponentCore> dying = new ArrayDeque<>();
    private final Map<ActorCore, List<Offer>> offers = new HashMap<>();
    private boolean constructing;

    public ComponentLifecycle(WorldContext context) {
        this.context = context;
    }

    public ComponentCore add(ActorCore owner, ActorType type, Consumer<NetCore> setUp) {
        context.requireTickingThread("addComponentByClass");
        context.calls.forbid("addComponentByClass");
        Offer offer = offers.isEmpty() ? null : takeOffer(owner, type);
        if (offer != null) {
            offer.runsSetUp().accept(() -> setUp.accept(offer.component()));
            return offer.component();
        }
        boolean builds = owner.isBeingBuilt();
        checkRoom(owner, builds);
        if (builds && type.since > Math.max(context.protocol(), owner.type.since)) {
            return leaveOut(owner, type, setUp);
        }

        ComponentCore core = builds ? build(owner, type) : create(owner, type, context.actors.reserveIds(1), null);
        if (!builds) {
            context.announce(listener -> listener.added(core));
        }
        Guard.orUndo(() -> setUp.accept(core), () -> {
            if (!builds) {
                context.announce(listener -> listener.withdrawn(core));
                destroy(core);
            }
        });
        if (!ComponentSet.of(owner).beginning) {
            begin(core);
        }
        return core;
    }

    /** Has {@link #add} return this component, instead of making one of the same class, while its actor begins play. */
    public void offer(NetCore component, Consumer<Runnable> runsSetUp) {
        offers.computeIfAbsent(component.actorCore(), key -> new ArrayList<>())
                .add(new Offer((ComponentCore) component, runsSetUp));
    }

    /** Drops the offers that an actor has not taken in beginning play, or that it never will. */
    public void withdrawOffers(ActorCore owner) {
        if (!offers.isEmpty()) {
            offers.remove(owner);
        }
    }

    private @Nullable Offer takeOffer(ActorCore owner, ActorType type) {
        List<Offer> open = owner.hasBegunPlay() ? offers.getOrDefault(owner, List.of()) : List.of();
        for (int i = 0; i < open.size(); i++) {
            if (open.get(i).component().type == type && !open.get(i).component().isDestroyed()) {
                return open.remove(i);
            }
        }
        return null;
    }

    /** The constructor needs an object even for a component that this client's protocol lacks. It gets one that has ended, and never begins play. */
    private ComponentCore leaveOut(ActorCore owner, ActorType type, Consumer<NetCore> setUp) {
        ComponentCore core = create(owner, type, context.actors.reserveIds(1), null);
        try {
            setUp.accept(core);
        } finally {
            forget(core, false);
        }
        return core;
    }

    private void checkRoom(ActorCore owner, boolean builds) {
        int count = owner.components == null
                ? 0
                : builds
                        ? ComponentSet.of(owner).built.length
                        : owner.components.all().size();
        int limit = builds ? ClassLayout.MOST_COMPONENTS : MOST_COMPONENTS;
        if (constructing) {
            throw new IllegalStateException(
                    "addComponentByClass cannot be used in a component's constructor. Use it in the actor's, or in beginPlay if hasAuthority().");
        } else if (owner.isDestroyed()) {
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
                owner.id > 0 ? ClassLayout.componentId(owner.id, position) : context.actors.reserveIds(1),
                owner.type);
        owner.extend(ComponentSet.of(owner), typeWith(owner.type, type));

        return core;
    }

    /** Makes a client's copy of a component that the server has added. A constructor's exception is passed on. */
    public ComponentCore replica(ActorCore owner, ActorType type, long id) {
        ComponentCore core = create(owner, type, id, null);
        waiting.add(core);
        return core;
    }

    private ComponentCore create(ActorCore owner, ActorType type, long id, @Nullable ActorType builtOn) {
        ComponentCore core = new ComponentCore(owner, type, id, builtOn);
        ComponentSet set = owner.components == null ? new ComponentSet() : ComponentSet.of(owner);
        owner.extend(set, owner.type);
        if (builtOn != null) {
            set.beginBuilding(core);
        }
        constructing = true;
        try {
            context.actors.construct(core);
        } finally {
            constructing = false;
        }
        set.all.add(core);
        return core;
    }

    public void beginWaiting() {
        while (!waiting.isEmpty()) {
            begin(waiting.remove());
        }
    }

    public void beginAll(ActorCore owner) {
        if (owner.components != null) {
            ComponentSet set = ComponentSet.of(owner);
            set.beginning = true;
            for (int i = 0; i < set.all.size(); i++) {
                begin(set.all.get(i));
            }
            set.beginning = false;
        }
    }

    private void begin(ComponentCore core) {
        // A replica that comes and goes in one tick still begins play, for the sake of its last calls.
        boolean lives = core.isReplica() ? !core.hasEndedPlay() : !core.isDestroyedAlone();
        if (core.actorCore().hasBegunPlay() && !core.hasBegunPlay() && lives) {
            core.markBegun();
            context.stepper.add(core);
            context.rewinder.add(core);
            if (core.type.ticks) {
                ticking.add(core);
            }
            core.hooks().beginPlay(core);
        }
    }

    /** {@return a snapshot of the components that tick, so that one which an actor's tick adds waits for the next} */
    public List<NetCore> ticking() {
        return ticking.isEmpty() ? List.of() : List.copyOf(ticking);
    }

    public void destroy(NetCore component) {
        ComponentCore core = (ComponentCore) component;
        core.requireLive("destroyComponent");
        context.calls.forbid("destroyComponent");
        if (core.isReplica() && !core.isDestroyed()) {
            throw new IllegalStateException(
                    "A client cannot destroy " + core
                            + ", which is the server's. Call destroyComponent if hasAuthority(), or ask for it with a @Server call.");
        } else if (!core.isDestroyed()) {
            core.markDestroyed();
            dying.add(core);
        }
    }

    public boolean endNextDestroyed() {
        ComponentCore core = dying.poll();
        if (core != null) {
            end(core);
        }
        return core != null;
    }

    /** Ends an actor's components, newest first. Each can still find all the others in its {@code endPlay}. */
    public void endAll(ActorCore owner, EndPlayReason reason) {
        if (owner.components != null) {
            withdrawOffers(owner);
            // A component that was destroyed by itself ends first, so that the actor's last state shows it as gone.
            ComponentSet.of(owner).all.stream()
                    .filter(core -> core.isDestroyedAlone())
                    .collect(toFixedList())
                    .forEach(this::end);
            List<ComponentCore> all = new ArrayList<>(ComponentSet.of(owner).all);
            Collections.reverse(all);
            all.forEach(core -> endPlay(core, reason));
            all.forEach(core -> forget(core, false));
        }
    }

    /** Ends a component whose actor stays in play. */
    public void end(NetCore component) {
        ComponentCore core = (ComponentCore) component;
        if (core.hasEndedPlay()) {
            return;
        }
        core.markDestroyed();
        context.announce(listener -> listener.ending(core));
        endPlay(core, EndPlayReason.DESTROYED);
        forget(core, true);
        if (!core.isReplica()) {
            ComponentSet.of(core.actorCore()).destroyedBits |= core.bit();

            core.actorCore().flush();
        }
    }

    private void endPlay(ComponentCore core, EndPlayReason reason) {
        if (core.hasBegunPlay()) {
            core.hooks().endPlay(core, reason);
        }
    }

    private void forget(ComponentCore core, boolean destroyedAlone) {
        core.markEnded();
        ComponentSet.of(core.actorCore()).all.remove(core);
        ticking.remove(core);
        context.timers.cancelAll(core);
        context.announce(listener -> listener.ended(core, destroyedAlone));
        context.actors.removeComponent(core);
    }

    /** {@return the type of an actor that is built with one more component} */
    public static ActorType typeWith(ActorType actor, ActorType component) {
        return actor.withComponent.computeIfAbsent(component, key -> {
            int position = actor.layout.components().size();
            List<ReplicationTable<NetObject>> tables = new ArrayList<>(actor.tables);
            if (position == 0) {
                tables.add(new BuiltComponentTable.Destroyed(tables.get(0).actorClass()));
            }
            component.tables.stream().skip(1).forEach(each -> tables.add(new BuiltComponentTable(each, position)));
            return new ActorType(actor, component, tables);
        });
    }
}
