package dev.onrep.internal.session;

import dev.onrep.internal.base.Guard;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.prediction.AuthoritySteps;
import dev.onrep.internal.prediction.InputBuffer;
import dev.onrep.internal.protocol.Input;
import dev.onrep.internal.protocol.InputPacket;
import dev.onrep.internal.protocol.StepRate;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.server.ClientReplication;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.world.Stepper;
import dev.onrep.spi.Invocation;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.MalformedException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes one client's input packets, and checks each input as its step comes. */
final class IncomingInputs {
    /** A call waits for its step only while steps come, so that a pause does not hold up the stream. */
    private static final long LONGEST_WAIT_NANOS = Limits.SECOND / 4;

    private final RemoteClient client;
    private final Server server;
    private final IncomingCalls calls;
    private final StepRate rate;

    /** Null until the client has sent an input packet. */
    private @Nullable InputBuffer buffer;

    IncomingInputs(RemoteClient client, Server server, IncomingCalls calls) {
        this.client = client;
        this.server = server;
        this.calls = calls;
        rate = server.context.stepper.rate();
    }

    void read(long sequence, BitReader in) {
        InputPacket packet = InputPacket.read(in);
        buffer = buffer == null ? new InputBuffer(rate) : buffer;
        ClientReplication level = client.replication();
        if (buffer.add(sequence, packet, server.steps.step()) && level != null) {
            level.reports.take(packet, server.nowNanos);
        }
    }

    /** Returns whether the next call from the stream belongs after a step that has yet to run. */
    boolean awaitsStep() {
        return InputBuffer.isAhead(calls.prediction.notes().step(), server.steps.step(), rate)
                && server.nowNanos - server.steppedNanos < LONGEST_WAIT_NANOS + Limits.SECOND / rate.perSecond();
    }

    InputBuffer.Counts counts() {
        return buffer == null ? new InputBuffer.Counts(0, 0) : buffer.counts();
    }

    /** Adds the inputs of the running step. One for an actor that is gone or has another owner is an honest race, and is passed over. */
    void addDue(List<AuthoritySteps.Due> due) {
        ClientReplication level = client.replication();
        if (buffer == null || level == null || client.isLeaving()) {
            return;
        }
        level.reports.stepped();
        long step = server.steps.step();
        InputBuffer.Entry entry = buffer.take(step);
        if (entry.repeated()) {
            server.countRepeatedInput();
        }
        for (int i = 0; i < entry.inputs().size(); i++) {
            Input input = entry.inputs().get(i);
            TrackedActor actor = server.replicator().actors.withId(input.id());
            if (actor != null && actor.actor().ownership.client() == client.endpoint) {
                Stepper.Offer offer = new Stepper.Offer(actor.core, inputMethod(actor, input), input.arguments());
                long number = input.numberIn(step, i);
                due.add(new AuthoritySteps.Due(
                        offer, () -> client.messages.refusingMalformed(() -> run(offer, number, entry.repeated()))));
            }
        }
    }

    /**
     * Rewrites an input for other players before it runs, since it may destroy an actor that it names. The result is asked for only if the
     * input proves valid, so that a value which validation refuses cannot cause an error.
     */
    private Supplier<Stepper.@Nullable Offer> forOthers(Stepper.Offer input) {
        if (!calls.needsUpgrade(input.method())) {
            return () -> input;
        } else if (!input.target().actorCore().isResimulated()) {
            return () -> null;
        }
        return Guard.<Supplier<Stepper.@Nullable Offer>>attempt(
                () -> {
                    Stepper.Offer upgraded = calls.upgrade(input);
                    return () -> upgraded;
                },
                error -> () -> {
                    server.faults.thrown(error);
                    return null;
                });
    }

    private RemoteMethod inputMethod(TrackedActor actor, Input input) {
        RemoteMethod method = calls.methodOf(actor, input.method());
        if (!method.rpc().isInput()
                || (method.rpc().isRewinding() && input.arguments().length() < RemoteMethod.MILLIS_BITS)) {
            throw new MalformedException(method.label() + " is called in a way that does not fit its declaration");
        }
        return method;
    }

    /** Returns the input as other players may get it, or null unless it was valid and ran to its end. What it causes counts against this client. */
    private Stepper.@Nullable Offer run(Stepper.Offer input, long number, boolean repeated) {
        RemoteMethod method = input.method();
        if (client.isLeaving() || input.target().actorCore().ownership.client() != client.endpoint) {
            return null;
        } else if (!server.costs.admitsInput(client, method.rpc())) {
            calls.dropInput(input);
            return null;
        }
        Invocation invocation = calls.decode(method, input.target(), input.arguments());
        Supplier<Stepper.@Nullable Offer> shared = forOthers(input);
        Guard.Call<Boolean> validated = () -> {
            boolean isValid = invocation.run();
            if (!isValid) {
                calls.refuse(method);
            }
            return isValid;
        };
        server.costs.begin(client, method.rpc());
        try {
            boolean ran = calls.prediction.runInput(
                    input, repeated, rate.millisOf(server.steps.step()), () -> server.faults.guard(validated, false));
            return ran ? shared.get() : null;
        } finally {
            server.costs.end(client, method.rpc(), input.arguments().length() / 8);
            calls.send(input.target().id, calls.prediction.endInput(number));
        }
    }
}
