package dev.onrep.internal.replica;

import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.protocol.Ticks;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.ActorType;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.MalformedException;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The actors that a client holds of the current level, by id and by channel. */
public final class Replicas {
    final WorldContext context;
    final ReferenceIndex referenceIndex = new ReferenceIndex();
    final StateParts parts = new StateParts();

    final UpdateReader updates = new UpdateReader();
    final GroupReader groups = new GroupReader(this);

    /** The actors that the tick which is being applied has changed. A changed component is listed as its actor. */
    final Set<Replica> changed = new ReplicaSet(1);

    private final LongMap<Replica> byId = new LongMap<>();
    private final ChannelTable byChannel = new ChannelTable();

    /** The placed actors that wait for their first state before they may begin play. */
    private final List<ActorCore> unsynced = new ArrayList<>();

    private List<String> placedNames = List.of();
    private long firstPlacedId;
    private IntFunction<@Nullable ActorCore> placeAgain = index -> null;

    /** Whether any actor with components has arrived. Until then, ticks skip the work for components. */
    private boolean anyWithComponents;

    public Replicas(WorldContext context) {
        this.context = context;
    }

    /** Records the names of all the level's placements, the actors that this client has built for them, and how to build one again. */
    public void levelBuilt(
            long firstId, List<String> names, List<ActorCore> built, IntFunction<@Nullable ActorCore> place) {
        firstPlacedId = firstId;
        placedNames = names;
        placeAgain = place;
        unsynced.addAll(built);
    }

    /** {@return the replica of one of the server's actors} A placed actor that has never been sent gets one, without a channel. */
    public Replica of(ActorCore core) {
        Replica replica = byId.get(core.id);
        if (replica == null) {
            replica = new Replica(core.id, core.layout(), core, null);
            byId.put(core.id, replica);
        }
        return replica;
    }

    /** Undoes {@link #of}, unless the server has sent the actor since, or a prediction has reached it again. */
    public void forgetIfNeverSent(Replica replica) {
        if (replica.tick == Ticks.NEVER
                && !replica.isOpen()
                && !replica.isPredicted()
                && byId.get(replica.id) == replica) {
            remove(replica);
        }
    }

    /** Takes the objects from an actor's replicas, which go on reading their updates. */
    public void dropObjects(Replica actor) {
        actor.members().forEach(member -> member.replaceCore(null));
    }

    /** Gives an actor's replicas new objects. A placed actor is built with its set-up, as it first was. */
    void rebuild(Replica actor) {
        long index = actor.id - firstPlacedId;
        NetCore placed = index >= 0 && index < placedNames.size() ? placeAgain.apply((int) index) : null;
        actor.replaceCore(placed != null ? placed : obtain(actor.id, actor.layout));
        actor.added.forEach(component -> component.replaceCore(componentOf(actor, component.id, component.layout)));
    }

    /** {@return the placed actors} They may now begin play, whether or not a state has come for them. */
    public List<ActorCore> placedSynced() {
        List<ActorCore> placed = List.copyOf(unsynced);
        unsynced.forEach(context.lifecycle::ready);
        unsynced.clear();
        return placed;
    }

    void forEachOpen(Consumer<Replica> action) {
        byChannel.forEach(action);
    }

    public @Nullable Replica withId(long id) {
        return byId.get(id);
    }

    /** {@return the actor or component that the server knows by an id} A placed actor or a predicted spawn may have no replica. */
    public @Nullable NetCore find(long id) {
        return id > 0 ? context.actors.find(id) : null;
    }

    public boolean anyWithComponents() {
        return anyWithComponents;
    }

    /** Marks the fields that name an actor which has come or gone, and adds their actors to those that need assigning. */
    public void targetChanged(long id, Set<Replica> affected) {
        referenceIndex.targetChanged(id, affected);
    }

    public void closeChannel(Replica replica) {
        if (replica.isOpen()) {
            byChannel.set(replica.channel, null);
            replica.channel = Replica.NO_CHANNEL;
            replica.moved = true;
            replica.members().forEach(member -> member.wasVisible.clear());
        }
    }

    public void remove(Replica replica) {
        closeChannel(replica);
        byId.remove(replica.id);
        referenceIndex.forget(replica);
        replica.root.removeComponent(replica);
    }

    /** {@return whether an id can be an actor's on the server} */
    public static boolean isActorId(long id) {
        return id > 0 && id >>> References.ACTOR_BITS == 0;
    }

    @Nullable
    Replica onChannel(long channel) {
        return byChannel.get(channel);
    }

    Replica open(long channel, long id, ClassLayout layout, long tick) {
        Replica replica = byId.get(id);
        boolean taken = onChannel(channel) != null || (replica != null && replica.isOpen());
        if (taken
                || ClassResolver.isComponent(layout)
                || channel < 0
                || channel >= ChannelTable.MOST_CHANNELS
                || !isActorId(id)) {
            throw new MalformedException("actor " + id + " cannot open on channel " + channel);
        }
        if (replica == null) {
            replica = new Replica(id, layout, obtain(id, layout), null);
            byId.put(id, replica);
        }
        NetCore core = replica.core;
        if (core != null && core.layout() != layout && core.layout().actorClass() == layout.actorClass()) {
            throw IncompatibleException.builtDifferently(core, layout);
        } else if (replica.layout != layout || (core != null && core.layout() != layout)) {
            throw new MalformedException(
                    "actor " + id + " is no " + layout.actorClass().getName());
        }
        anyWithComponents |= !layout.components().isEmpty();
        replica.channel = (int) channel;
        replica.openedTick = tick;
        replica.mayHaveOtherVisibility = true;
        replica.moved = true;
        byChannel.set(replica.channel, replica);
        return replica;
    }

    /** Returns a new replica of a component that the server has added to an actor. */
    Replica addComponent(Replica actor, long id, ClassLayout layout) {
        Replica replica = new Replica(id, layout, componentOf(actor, id, layout), actor);
        byId.put(id, replica);
        actor.addComponent(replica);
        anyWithComponents = true;
        return replica;
    }

    private @Nullable NetCore componentOf(Replica actor, long id, ClassLayout layout) {
        NetCore owner = actor.core;
        return owner == null
                ? null
                : context.faults.guardOrNull(() -> context.components.replica(owner.actorCore(), typeOf(layout), id));
    }

    /** Returns the placed or predicted actor with an id, or else a new one, or null if its constructor threw. */
    private @Nullable NetCore obtain(long id, ClassLayout layout) {
        long index = id - firstPlacedId;
        String name = index >= 0 && index < placedNames.size() ? placedNames.get((int) index) : null;
        return context.faults.guardOrNull(() -> context.lifecycle.replica(typeOf(layout), id, name));
    }

    private ActorType typeOf(ClassLayout layout) {
        return context.typeOf(layout.actorClass().asSubclass(NetObject.class));
    }
}
