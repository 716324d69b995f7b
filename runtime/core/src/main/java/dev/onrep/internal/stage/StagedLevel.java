package dev.onrep.internal.stage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.onrep.EndPlayReason;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.client.UpdateApplier;
import dev.onrep.internal.collection.Edit;
import dev.onrep.internal.prediction.Uplink;
import dev.onrep.internal.protocol.Motion;
import dev.onrep.internal.protocol.Ticks;
import dev.onrep.internal.replica.ReceivedTick;
import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.replica.ReplicaFeed;
import dev.onrep.internal.replica.Replicas;
import dev.onrep.internal.rpc.RpcMessage;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.ReplicationSettings;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.internal.world.component.ComponentCore;
import dev.onrep.spi.Invocation;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Decoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects one frame of a level at a time, and shows it to the game. In a frame, openings come first and removals last. */
public final class StagedLevel {

    public final StagedWorld.Plan plan;

    final UpdateApplier applier;

    private final WorldContext context;
    private final Replicas replicas;
    private final ReplicaFeed feed;

    /** The placed actors that have been built for this frame. */
    private final List<ActorCore> placed = new ArrayList<>();

    private final LongMap<Long> ageMillis = new LongMap<>();
    private ReceivedTick frame;
    private boolean isLoaded;

    StagedLevel(WorldContext context, StagedWorld.Plan plan) {
        this.context = context;
        this.plan = plan;
        applier = new UpdateApplier(context, new Uplink(message -> {}, () -> 0, () -> {}), this::run, null);
        replicas = applier.replicas;
        feed = new ReplicaFeed(replicas);
        frame = new ReceivedTick(Ticks.NEVER, replicas);
    }

    /** Builds one of the level's placed actors, unless its set-up leaves that to the server. */
    public void place(String name, long id) {
        ActorCore core = context.actors.find(id) == null ? plan.place().apply(name, id) : null;
        if (core != null && core.settings.has(ReplicationSettings.Flag.LOADS_ON_CLIENT)) {
            placed.add(core);
            // A seek can build it again without opening it, if it was out of view at that time.
            applier.resolveReferencesTo(id, core.layout(), frame);
        } else if (core != null) {
            context.lifecycle.end(core, EndPlayReason.REMOVED_FROM_WORLD);
        }
    }

    /** {@return the class of the placed actor with an id, or else of a new one, or null if there is neither} */
    public @Nullable ClassLayout open(long id, @Nullable Class<? extends NetObject> type, @Nullable String name) {
        ActorCore built = context.actors.get(id);
        ActorCore core = built == null && type == null
                ? null
                : context.faults.guardOrNull(() -> context.lifecycle.replica(
                        built != null ? built.type : context.typeOf(requireNonNull(type)), id, name));
        return core == null ? null : feed.open(core, frame).layout;
    }

    /** {@return the class of a new component, or null if its constructor threw} */
    public @Nullable ClassLayout add(long actorId, long id, Class<? extends NetObject> type) {
        Replica component = feed.add(replica(actorId), id, context.typeOf(type), frame);
        return component.core == null ? null : component.layout;
    }

    /** {@return each field's value as the object has it now, or null for one that cannot be encoded} */
    public IntFunction<@Nullable Bits> liveValues(long id) {
        Replica replica = replica(id);
        FieldValues values = new FieldValues(replica.layout);
        new ChangeDetector(context.actors, context.limits)
                .compare(replica.object(), values, ChangeDetector.NO_LISTENER);
        return field -> values.bitsOf(FieldValues.ONLY, replica.layout.field(field));
    }

    /** {@link BuiltIn#SAMPLED_AT} takes the milliseconds by which the actor's transform is older than each frame that changes it. */
    public void setNumber(long id, int field, long packed) {
        Replica replica = changing(id);
        if (field == BuiltIn.SAMPLED_AT) {
            ageMillis.put(id, packed);
        } else {
            ReplicaFeed.setNumber(replica, field, packed);
        }
    }

    public void setValue(long id, int field, Bits bits) {
        Replica replica = changing(id);
        ReplicaFeed.setValue(replica, replica.layout.field(field), bits);
    }

    public void edit(long id, int field, List<Edit> edits) {
        Replica replica = changing(id);
        ReplicaFeed.edit(replica, replica.layout.field(field), edits);
    }

    public void call(long id, int method, Bits arguments) {
        frame.calls.add(new ReceivedTick.IncomingCall(0, new RpcMessage.Call(id, method, arguments)));
    }

    /** Removes an actor with its components, or one added component. A placed actor always counts as destroyed. */
    public void remove(long id, boolean destroyed) {
        Replica replica = replicas.withId(id);
        ActorCore actor = context.actors.get(id);
        if (replica != null) {
            feed.closing(replica);
        }
        ageMillis.remove(id);
        frame.removals.add(new ReceivedTick.Removal(id, destroyed || (actor != null && actor.isBuiltByClients())));
    }

    /** Has an actor or component drawn at once as this frame has it, without smoothing. */
    public void jump(long id) {
        Replica replica = changing(id);
        if (replica.core != null) {
            replica.core.forgetSmoothedFields();
        }
        if (replica.core instanceof ActorCore actor) {
            actor.movement.unfollow();
            ReplicaFeed.redraw(replica);
        }
    }

    /** Has an actor that is moving come to rest, because no further frame will tell where it goes. */
    public void rest(long id) {
        if (ReplicaFeed.packed(replica(id), BuiltIn.MOTION) != Motion.AT_REST) {
            setNumber(id, BuiltIn.MOTION, Motion.AT_REST);
        }
    }

    /** Lists the actors and the added components with some ids in that order. */
    public void order(List<Long> ids) {
        for (long id : ids) {
            if (context.actors.find(id) instanceof ComponentCore component) {
                requireNonNull(component.actorCore().components).moveToEnd(component);
            }
        }
        context.actors.reorder(
                ids.stream().map(context.actors::get).filter(Objects::nonNull).collect(Collectors.toList()));
    }

    /** Shows the frame to the game, as one that was due some time ago. */
    public void show(long lateNanos) {
        if (!isLoaded) {
            isLoaded = true;
            plan.loaded().run();
        }
        ReceivedTick shown = frame;
        frame = new ReceivedTick(Ticks.NEVER, replicas);
        for (Replica actor : shown.changed) {
            long age = requireNonNullElse(ageMillis.get(actor.id), 0L);
            ReplicaFeed.stamp(
                    actor, Ticks.next(Ticks.NEVER, context.clock.networkNanos() - lateNanos - age * Limits.MILLI));
        }
        placed.forEach(context.lifecycle::ready);
        placed.clear();
        applier.apply(shown);
    }

    /** Puts back what the game has written to its replicas, a share in each tick. */
    public void undoOwnWrites() {
        applier.undoOwnWrites();
    }

    private void run(ReceivedTick.IncomingCall incoming) {
        RpcMessage.Call call = incoming.message().call();
        NetCore target = context.actors.find(call.actorId());
        if (target != null) {
            context.faults.guard(() -> {
                RemoteMethod method = target.layout().methods().get(call.method());
                Invocation invocation = method.receive(
                        target.object(), new Decoder(call.body(), context.actors, context.limits.nesting(), false));
                context.router.received(target, method, call.body());
                invocation.run();
            });
        }
    }

    private Replica changing(long id) {
        Replica replica = replica(id);
        frame.changed.add(replica.root);
        return replica;
    }

    private Replica replica(long id) {
        return requireNonNull(replicas.withId(id));
    }
}
