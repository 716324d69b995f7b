package dev.onrep.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.PendingCallbacks;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.wire.References;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@code @ReplicatedUsing} callbacks that are due on a client, in the order in which their actors were first assigned. */
public final class RepNotifies implements References {
    private final WorldContext context;

    /** A callback may predict a call, whose own callbacks are then added to this map. */
    private final Map<Replica, PendingCallbacks> due = new LinkedHashMap<>();

    /** Actors that have just been removed, which a callback can still get as a field's previous value. */
    private final Map<Long, Object> departed = new HashMap<>();

    /** The callbacks of the predicted spawns that have no replica yet. They remember what each collection's callback has been told. */
    private final Map<NetCore, PendingCallbacks> early = new HashMap<>();

    private boolean running;

    public RepNotifies(WorldContext context) {
        this.context = context;
    }

    /** {@return the pending callbacks of a replica} The replica joins the end of the order, unless it is in it already. */
    public PendingCallbacks of(Replica replica) {
        if (replica.callbacks == null) {
            PendingCallbacks started = early.isEmpty() ? null : early.remove(replica.core);
            replica.callbacks = started != null ? started : start(requireNonNull(replica.core));
        }
        due.put(replica, replica.callbacks);
        return replica.callbacks;
    }

    /** Records a predicted spawn's collections before its set-up, as the state from which its callbacks report changes. */
    public void startEarly(NetCore spawn) {
        early.put(spawn, start(spawn));
    }

    /** Runs the callbacks of a predicted spawn for all that differs from some earlier values. */
    public void runEarly(NetCore spawn, FieldValues before, ChangeDetector detector) {
        PendingCallbacks callbacks = requireNonNull(early.get(spawn));
        detector.compare(spawn.object(), before, callbacks);
        callbacks.run(this, context.limits, context.faults);
    }

    public void forgetEarly(NetCore spawn) {
        early.remove(spawn);
    }

    public void run() {
        if (running) {
            return;
        }
        running = true;
        try {
            while (!due.isEmpty()) {
                Replica next = due.keySet().iterator().next();
                requireNonNull(due.get(next)).run(this, context.limits, context.faults);
                due.remove(next);
            }
        } finally {
            running = false;
        }
    }

    /** Remembers an actor or a component that is about to be removed, until {@link #forgetDeparted}. */
    public void depart(long id) {
        Optional.ofNullable(context.actors.resolve(id)).ifPresent(object -> departed.put(id, object));
    }

    public Set<Long> departedIds() {
        return departed.keySet();
    }

    public void forgetDeparted() {
        departed.clear();
    }

    private PendingCallbacks start(NetCore core) {
        PendingCallbacks callbacks = new PendingCallbacks(core.object(), false);
        callbacks.start(core.layout(), this, context.limits, context.api.changeForms(), context.faults);
        return callbacks;
    }

    @Override
    public long idOf(Object actor) {
        return context.actors.idOf(actor);
    }

    @Override
    public @Nullable Object resolve(long id) {
        Object held = context.actors.resolve(id);
        return held != null ? held : departed.get(id);
    }
}
