package dev.onrep.internal.client;

import dev.onrep.internal.link.Limits;
import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.PendingCallbacks;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs an owner's predicted calls ahead of the server, and again on top of each state that the server sends. */
final class Predictor implements References {
    private static final int MAX_PENDING = 1024;

    private final References world;
    private final Assigner assigner;
    private final ChangeDetector detector;
    private final Limits limits;
    private final Faults faults;

    Predictor(References world, Assigner assigner, Limits limits, Faults faults) {
        this.world = world;
        this.assigner = assigner;
        this.limits = limits;
        this.faults = faults;
        detector = new ChangeDetector(world, limits);
    }

    /** Returns the callbacks that the call has earned. */
    PendingCallbacks predict(Replica replica, Proxy proxy, PredictedCall call) {
        PendingCallbacks callbacks = new PendingCallbacks(proxy.object(), false);
        if (replica.pending.size() == MAX_PENDING) {
            faults.report(
                    call.method.label(),
                    Faults.Kind.OVER_BUDGET,
                    "A call was sent but not predicted, because it would be number " + (MAX_PENDING + 1)
                            + " to wait for the server's answer, over the limit of " + MAX_PENDING + ".");
            return callbacks;
        }
        assigner.noteOwnWrites(replica, proxy.object());
        Pose before = proxy.smoother().live();
        replica.pending.add(call);
        run(proxy, call, false);
        proxy.smoother().predicted(before);
        detector.compare(proxy.object(), replica.live, true, (field, packed, encoded) -> {
            replica.stale.set(field.index());
            callbacks.changed(field, packed, encoded);
        });
        return callbacks;
    }

    /** The server's state does not take back what a call did to a field that is hidden here, so a replay must not add to it. */
    void replay(Replica replica, Proxy proxy) {
        NetObject actor = proxy.object();
        FieldValues restored = new FieldValues(replica.layout);
        detector.compare(actor, restored, true, (field, packed, encoded) -> {});
        replica.pending.forEach(call -> run(proxy, call, true));
        List<Runnable> undo = new ArrayList<>();
        detector.compare(actor, restored, true, (field, packed, encoded) -> {
            if (!replica.isVisible(field)) {
                Decoder previous =
                        new Decoder(FieldValues.previous(field, packed, encoded), world, limits.nesting(), false);
                undo.add(() -> assigner.write(actor, field, previous));
            }
        });
        undo.forEach(Runnable::run);
    }

    private void run(Proxy proxy, PredictedCall call, boolean replay) {
        try {
            proxy.predict(
                    call.method.receive(proxy.object(), new Decoder(call.arguments, this, limits.nesting(), true)),
                    replay);
        } catch (Throwable e) {
            if (!call.hasThrown) {
                call.hasThrown = true;
                faults.thrown(e);
            }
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
