package dev.onrep.internal.client;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.call.RunningCall;
import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.PendingCallbacks;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs an owner's predicted calls ahead of the server, and again on top of each state that the server sends. */
final class Predictor implements References {
    private static final int MAX_PENDING = 1024;

    private final References world;
    private final Assigner assigner;
    private final RunningCall.Scope scope;
    private final Limits limits;
    private final Faults faults;
    private final HiddenValues.Reader hidden;

    /** Those with pending calls, and some that had. */
    private final Set<Replica> predicting = new LinkedHashSet<>();

    Predictor(References world, Assigner assigner, RunningCall.Scope scope, Limits limits, Faults faults) {
        this.scope = scope;
        this.world = world;
        this.assigner = assigner;
        this.limits = limits;
        this.faults = faults;

        hidden = new HiddenValues.Reader(world, limits, assigner.detector);
    }

    /** Runs a call, and adds the callbacks that it earns. */
    void predict(PredictedCall call, Function<Replica, PendingCallbacks> earnedBy) {
        Replica replica = call.target.root;
        Proxy proxy = requireNonNull(replica.proxy);
        if (replica.pending.size() == MAX_PENDING) {
            faults.report(
                    call.method.label(),
                    Faults.Kind.OVER_BUDGET,
                    "A call was sent but not predicted, because it would be number " + (MAX_PENDING + 1)
                            + " to wait for the server's answer, over the limit of " + MAX_PENDING + ".");
            return;
        }
        List<Replica> members = liveMembers(replica);
        members.forEach(member -> assigner.noteOwnWrites(member, objectOf(member)));
        Pose before = proxy.smoother().live();
        call.hiddenBefore = readHidden(replica);
        replica.pending.add(call);
        predicting.add(replica);
        run(call, false);
        proxy.smoother().predicted(before);
        for (Replica member : members) {
            PendingCallbacks callbacks = earnedBy.apply(member);
            assigner.detector.compare(objectOf(member), member.live, (field, packed, encoded) -> {
                member.stale.set(field.index());
                callbacks.changed(field, packed, encoded);
                callbacks.forgetIfBack(field, member.live.bitsOf(FieldValues.ONLY, field));
            });
        }
    }

    /** The replicas with calls that the server has yet to answer. */
    Set<Replica> predicting() {
        predicting.removeIf(replica -> replica.pending.isEmpty());
        return predicting;
    }

    /**
     * Runs the pending calls of actors that have the server's state again, in the order that they were made, since one may read
     * another. Each finds the hidden fields as it first did, and afterwards those are as they were.
     */
    void replay() {
        List<Runnable> undo = new ArrayList<>();
        Map<Long, Runnable> calls = new TreeMap<>();
        for (Replica replica : predicting()) {
            Map<Replica, HiddenValues> latest = readHidden(replica);
            undo.add(() -> latest.forEach(this::restore));
            for (PredictedCall call : replica.pending) {
                calls.put(call.number, () -> {
                    call.hiddenBefore.forEach(this::restore);
                    run(call, true);
                });
            }
        }
        calls.values().forEach(Runnable::run);
        undo.forEach(Runnable::run);
    }

    private Map<Replica, HiddenValues> readHidden(Replica actor) {
        Map<Replica, HiddenValues> values = new LinkedHashMap<>();
        liveMembers(actor).forEach(member -> values.put(member, hidden.read(member, objectOf(member))));
        return values;
    }

    private static List<Replica> liveMembers(Replica actor) {
        return actor.members().stream().filter(member -> member.proxy != null).collect(toFixedList());
    }

    private static NetObject objectOf(Replica replica) {
        return requireNonNull(replica.proxy).object();
    }

    private void restore(Replica replica, HiddenValues wanted) {
        NetObject actor = objectOf(replica);
        if (!wanted.byField().isEmpty()) {
            hidden.read(replica, actor).byField().forEach((field, present) -> {
                HiddenValues.Value value = wanted.byField().getOrDefault(field, present);
                if (!value.equals(present)) {
                    assigner.write(actor, replica.layout.field(field), value.decoder(world, limits));
                }
            });
        }
    }

    private void run(PredictedCall call, boolean replay) {
        Proxy proxy = requireNonNull(call.target.proxy);
        call.running.beginReplay();
        RunningCall outer = scope.enter(call.running);
        try {
            proxy.predict(
                    call.method.receive(proxy.object(), new Decoder(call.arguments, this, limits.nesting(), true)),
                    replay);
        } catch (Throwable e) {
            if (!call.hasThrown) {
                call.hasThrown = true;
                faults.thrown(e);
            }
        } finally {
            scope.enter(outer);
        }
    }

    @Override
    public long idOf(Object actor) {
        return world.idOf(actor);
    }

    /** An actor that this client spawned is null on the server. */
    @Override
    public @Nullable Object resolve(long id) {
        return id > 0 ? world.resolve(id) : null;
    }
}
