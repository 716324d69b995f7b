package dev.onrep.internal.prediction;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.onrep.EndPlayReason;
import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.Smoother;
import dev.onrep.internal.protocol.CallOutcome;
import dev.onrep.internal.replica.RepNotifies;
import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.replica.Replicas;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.internal.world.component.ComponentCore;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.MalformedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The actors that this client has spawned in its predictions, until the server's take their places. */
final class PredictedSpawns {
    /** A predicted actor, and where and when it began. */
    private static final class Spawn {
        final ActorCore core;
        final Pose start;
        final double startSeconds;
        /** The offset from {@link #start} to where the server's actor began. */
        Pose miss = Pose.ZERO;

        Spawn(ActorCore core, double startSeconds) {
            this.core = core;
            this.startSeconds = startSeconds;
            start = core.movement.relativePose();
        }
    }

    private final Map<Long, List<Spawn>> byCall = new HashMap<>();
    /** The spawns that have the id of the server's actor, and wait for its first state. */
    private final LongMap<Spawn> confirmed = new LongMap<>();

    /** The spawns that the server has not made. They end after the calls of the tick that says so. */
    private final List<ActorCore> rejected = new ArrayList<>();

    private final WorldContext context;
    private final RepNotifies notifies;
    private final ChangeDetector detector;

    /** The fields of the running call's spawns, as their constructors left them. */
    private final Map<ActorCore, FieldValues> beforeSetUp = new HashMap<>();

    PredictedSpawns(WorldContext context, RepNotifies notifies, ChangeDetector detector) {
        this.context = context;
        this.notifies = notifies;
        this.detector = detector;
    }

    /** Notes an actor's fields before its set-up, so that its callbacks can hear of what that does. */
    void constructed(ActorCore core) {
        FieldValues values = new FieldValues(core.layout());
        detector.compare(core.object(), values, ChangeDetector.NO_LISTENER);
        beforeSetUp.put(core, values);
        notifies.startEarly(core);
    }

    /**
     * Records the actors of the calls that have just been predicted. As on any other client, their callbacks run and then they begin play. That
     * is outside the prediction, so neither needs a rollback.
     */
    void add(List<PredictedCall> calls) {
        if (beforeSetUp.isEmpty()) {
            return;
        }
        Map<ActorCore, FieldValues> constructed = new HashMap<>(beforeSetUp);
        beforeSetUp.clear();
        for (PredictedCall call : calls) {
            for (NetObject actor : call.running.spawns()) {
                ActorCore core = NetCore.of(actor).actorCore();
                notifies.runEarly(core, requireNonNull(constructed.remove(core)), detector);
                context.lifecycle.beginNow(core);
                byCall.computeIfAbsent(call.number, number -> new ArrayList<>()).add(new Spawn(core, seconds()));
            }
        }
        constructed.keySet().forEach(notifies::forgetEarly);
    }

    /** Matches the spawns of one call with the server's, each within its class. One that this client has destroyed gets a new replica. */
    void settle(CallOutcome confirmation) {
        Map<ClassLayout, Integer> counts = new HashMap<>();
        for (Spawn own : requireNonNullElse(byCall.remove(confirmation.call()), List.<Spawn>of())) {
            ClassLayout layout = own.core.layout();
            int ordinal = counts.merge(layout, 1, Integer::sum) - 1;
            CallOutcome.Spawn servers = confirmation.spawns().stream()
                    .filter(each -> each.layout() == layout && each.ordinal() == ordinal)
                    .findFirst()
                    .orElse(null);
            if (servers == null || own.core.isDestroyed()) {
                rejected.add(own.core);
                notifies.forgetEarly(own.core);
            } else {
                confirm(
                        own,
                        servers.id(),
                        new Pose(
                                servers.start().x(),
                                servers.start().y(),
                                servers.start().z(),
                                0,
                                0,
                                0));
            }
        }
    }

    void endRejected() {
        if (!rejected.isEmpty()) {
            rejected.forEach(core -> context.lifecycle.end(core, EndPlayReason.DESTROYED));
            rejected.clear();
        }
    }

    private void confirm(Spawn spawn, long id, Pose start) {
        if (!Replicas.isActorId(id) || context.actors.find(id) != null) {
            throw new MalformedException("a predicted spawn cannot become actor " + id);
        }
        context.actors.renumber(spawn.core, id);
        spawn.core
                .components()
                .map(ComponentCore.class::cast)
                .filter(each -> each.builtAt() >= 0)
                .forEach(each -> context.actors.renumber(each, ClassLayout.componentId(id, each.builtAt())));
        spawn.miss = start.minus(spawn.start).location();
        confirmed.put(id, spawn);
    }

    void forget(long id) {
        Spawn spawn = confirmed.get(id);
        if (spawn != null) {
            confirmed.remove(id);
            notifies.forgetEarly(spawn.core);
        }
    }

    /** For a predicted spawn's first state, returns the handover to run once the replica has been assigned. Otherwise returns null. */
    @Nullable
    Runnable handOver(Replica replica) {
        Spawn spawn = confirmed.size() == 0 ? null : confirmed.get(replica.id);
        if (spawn == null) {
            return null;
        }
        forget(replica.id);
        Smoother smoother = spawn.core.movement.smoother();
        Pose reached = smoother.live();
        return () -> {
            if (smoother.followsServer()) {
                smoother.handOver(reached.minus(spawn.start), seconds() - spawn.startSeconds);
            } else {
                // Each side moves its own copy, and this one has come further than the server's state says.
                spawn.core.movement.moveTo(reached.plus(spawn.miss).rounded());
                smoother.nudged(spawn.miss);
            }
        };
    }

    private double seconds() {
        return context.clock.networkNanos() / 1e9;
    }
}
