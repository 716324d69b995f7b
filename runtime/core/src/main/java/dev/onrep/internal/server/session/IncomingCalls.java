package dev.onrep.internal.server.session;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.link.Closure;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.Call;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.spi.Invocation;
import dev.onrep.spi.Rpc;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.MalformedException;
import dev.onrep.wire.References;
import org.jspecify.annotations.Nullable;

/** Checks each call from one client before it runs. What an honest client can cause is dropped; all else is malformed. */
final class IncomingCalls implements References {

    final CallRates rates;
    private final RemoteClient client;
    private final Server server;

    private long lastSerial;

    IncomingCalls(RemoteClient client, Server server) {
        this.client = client;
        this.server = server;
        rates = new CallRates(server.limits, server.clock);
    }

    void readReliable(BitReader in) {
        client.recipient.tookReliableCall();
        handle(Call.read(in), true);
    }

    void readUnreliable(BitReader in) {
        long serial = in.readVar();
        Call call = Call.read(in);
        if (serial > lastSerial) {
            lastSerial = serial;
            handle(call, false);
        }
    }

    private void handle(Call call, boolean reliable) {
        int bytes = (call.arguments().length() + 7) / 8;
        if (bytes > server.limits.clientCallBytes()) {
            throw new MalformedException(
                    "a call takes " + bytes + " bytes, over the limit of " + server.limits.clientCallBytes());
        }
        boolean withinRate = rates.takeFromAll(reliable);
        TrackedActor actor = server.replicator().actors.withId(call.actorId());
        if (actor == null) {
            drop(call, "A @Server call", Faults.Kind.GONE, "the actor is destroyed");
            return;
        }
        RemoteMethod method = actor.state.layout().method(call.method());
        if (method.rpc().kind() != Rpc.Kind.SERVER || method.rpc().isReliable() != reliable) {
            throw new MalformedException(
                    method.label() + " is not " + (reliable ? "a reliable" : "an unreliable") + " @Server method");
        }
        if (method.rpc().isPredicted()
                && (actor.audienceOf(client.recipient) != Audience.OTHER
                        || actor.source.owningClient() == client.recipient)) {
            actor.ackSoon();
        }
        if (actor.state.isDestroyed()) {
            drop(call, method.label(), Faults.Kind.GONE, "the actor is destroyed");
        } else if (actor.source.owningClient() != client.recipient) {
            drop(call, method.label(), Faults.Kind.NOT_OWNER, "that client does not own the actor");
        } else if (client.isLeaving()) {
            drop(call, method.label(), Faults.Kind.CLOSING, "that client is being disconnected");
        } else if (!withinRate) {
            dropOverRate(call, actor, method, false);
        } else if (!rates.takeFromMethod(actor, method)) {
            dropOverRate(call, actor, method, true);
        } else {
            run(method, decode(method, actor, call));
        }
    }

    private void dropOverRate(Call call, TrackedActor actor, RemoteMethod method, boolean ofMethod) {
        rates.dropped(actor.state.layout(), method, ofMethod);
        drop(
                call,
                method.label(),
                Faults.Kind.OVER_RATE,
                "that client " + method.overRate(ofMethod ? 0 : server.limits.callsPerSecond()));
    }

    private Invocation decode(RemoteMethod method, TrackedActor actor, Call call) {
        try {
            return method.receive(
                    actor.state.object(), new Decoder(call.arguments(), this, server.limits.nesting(), true));
        } catch (MalformedException e) {
            throw new MalformedException("in the arguments of " + method.label() + ", " + e.getMessage());
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            // A record's constructor or a codec has refused the value. Its words are the server's, so they stay here.
            server.faults.report(
                    method.label(), Faults.Kind.REFUSED, "Reading the arguments from " + client + " threw " + e + ".");
            throw new MalformedException("the arguments of " + method.label() + " make no valid value");
        }
    }

    private void run(RemoteMethod method, Invocation invocation) {
        try {
            if (!invocation.run()) {
                server.faults.report(
                        method.label(), Faults.Kind.REFUSED, "A call from " + client + " failed validation.");
                client.dismiss(Closure.Reason.INVALID_CALL, method.label() + "_Validate refused a call.");
            }
        } catch (Throwable e) {
            server.faults.thrown(e);
        }
    }

    private void drop(Call call, String member, Faults.Kind kind, String cause) {
        TrackedActor holder = server.replicator().actors.withId(call.actorId());
        client.recipient.drop(holder == null ? call.actorId() : holder.source.id(), member, kind, "A call from", cause);
    }

    @Override
    public long idOf(Object actor) {
        throw new UnsupportedOperationException("arguments from a client are only read");
    }

    /** A client can name only the actors that it has been given, and their components. */
    @Override
    public @Nullable Object resolve(long id) {
        TrackedActor holder = server.replicator().actors.withId(id & ((1L << ACTOR_BITS) - 1));
        return holder != null && !holder.state.isDestroyed() && client.holds(holder.root)
                ? server.references.resolve(id)
                : null;
    }
}
