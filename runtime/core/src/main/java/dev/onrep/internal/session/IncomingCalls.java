package dev.onrep.internal.session;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.DisconnectReason;
import dev.onrep.NetFault;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.prediction.ServerPrediction;
import dev.onrep.internal.protocol.CallNotes;
import dev.onrep.internal.protocol.CallOutcome;
import dev.onrep.internal.protocol.RateLimit;
import dev.onrep.internal.rpc.DroppedCalls;
import dev.onrep.internal.rpc.OutgoingRpc;
import dev.onrep.internal.rpc.PendingRequests;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.rpc.RpcMessage;
import dev.onrep.internal.rpc.RpcMessage.Call;
import dev.onrep.internal.rpc.Untrusted;
import dev.onrep.internal.schema.Audience;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.server.ClientReplication;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.send.OutgoingCall;
import dev.onrep.internal.server.send.Translator;
import dev.onrep.internal.world.CallerSight;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.Stepper;
import dev.onrep.spi.Invocation;
import dev.onrep.spi.Rpc;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.MalformedException;
import dev.onrep.wire.References;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks each call from one client before it runs. What an honest client can cause waits or is dropped; all else is malformed. */
final class IncomingCalls implements References {

    final CallRates rates;
    final ServerPrediction prediction;
    final IncomingInputs inputs;
    private final RemoteClient client;
    private final Server server;

    private final RpcEndpoint endpoint;
    private final RateLimit overCalls;
    private final RateLimit overBytes;
    private final RateLimit overFanOut;

    IncomingCalls(RemoteClient client, Server server) {
        this.client = client;
        this.server = server;
        rates = new CallRates(server.limits, server.clock);
        endpoint = client.endpoint;
        overCalls = new RateLimit(RateLimit.Kind.CALLS, server.limits.callsPerSecond());
        overBytes = new RateLimit(RateLimit.Kind.BYTES, server.limits.clientBytesPerSecond());
        overFanOut = new RateLimit(RateLimit.Kind.FAN_OUT, server.limits.bytesPerSecond());
        prediction = new ServerPrediction(server.context, endpoint, this::callerView);
        inputs = new IncomingInputs(client, server, this);
    }

    /** Returns false, and does nothing, if a reliable call or a result has to wait. */
    boolean take(RpcMessage message, boolean fromBackground) {
        checkSize(message);
        if (mustWait(message, fromBackground)) {
            return false;
        }
        if (message instanceof RpcMessage.Response response) {
            rates.take(response, fromBackground);
            endpoint.requests.take(response, this, true, endpoint.protocol());
            return true;
        } else if (!fromBackground) {
            endpoint.countReliableCall();
        }
        handle(message, true, fromBackground);
        send(message.call().actorId(), fromBackground ? null : prediction.endCall());
        return true;
    }

    void readNotes(BitReader in) {
        prediction.setNotes(CallNotes.read(in));
        ClientReplication level = client.replication();
        if (level != null && prediction.notes().wantsReports()) {
            level.reports.enable();
        }
    }

    void send(long callerId, @Nullable CallOutcome outcome) {
        ClientReplication level = client.replication();
        if (outcome != null && level != null) {
            level.sendOutcome(callerId, outcome);
        }
    }

    private boolean mustWait(RpcMessage message, boolean fromBackground) {
        if (client.isDismissed()) {
            return false;
        } else if (message instanceof RpcMessage.Response) {
            return !rates.hasRoomForBytes(true, fromBackground);
        } else if (!fromBackground && inputs.awaitsStep()) {
            return true;
        }
        TrackedActor actor = server.replicator().actors.withId(message.call().actorId());
        if (actor == null) {
            // Dropping a call costs little. After a travel, many such calls are ahead of the client's
            // LEVEL_LOADED.
            return message instanceof RpcMessage.Request && isBackedUp();
        }
        return isBackedUp()
                || brokenLimit(message, methodOf(actor, message.call().method()), true, fromBackground) != null;
    }

    /** Whether so much waits for this client that the answers to more of its calls could overflow its connection. */
    private boolean isBackedUp() {
        Connection connection = endpoint.connection;
        return connection.closeCause() == null && connection.backlogBytes() > server.limits.backlogBytes() / 2;
    }

    /** Returns the limit on all calls that keeps one from running now, if any does. */
    private @Nullable RateLimit brokenLimit(
            RpcMessage message, RemoteMethod method, boolean reliable, boolean fromBackground) {
        if (!rates.hasRoomForCall(reliable)) {
            return overCalls;
        } else if (!rates.hasRoomForBytes(reliable, fromBackground)) {
            return overBytes;
        }
        return server.costs.admits(client, method.rpc(), message.body().length() / 8)
                        && server.background.admits(endpoint.connection, method.rpc())
                ? null
                : overFanOut;
    }

    void readUnreliable(BitReader in) {
        long serial = in.readVar();
        Call call = Call.read(in);
        if (endpoint.acceptSerial(serial)) {
            checkSize(call);
            handle(call, false, false);
        }
    }

    private void checkSize(RpcMessage message) {
        int bytes = (message.body().length() + 7) / 8;
        if (bytes > server.limits.clientCallBytes()) {
            throw new MalformedException(
                    "a call takes " + bytes + " bytes, over the limit of " + server.limits.clientCallBytes());
        }
    }

    private void handle(RpcMessage message, boolean reliable, boolean fromBackground) {
        Call call = message.call();
        TrackedActor actor = server.replicator().actors.withId(call.actorId());
        if (actor == null) {
            drop(message, "A @Server call", NetFault.Kind.GONE, "the actor is destroyed");
            return;
        }
        RemoteMethod method = methodOf(actor, call.method());
        if (method.rpc().kind() != Rpc.Kind.SERVER || method.rpc().isReliable() != reliable) {
            throw new MalformedException(
                    method.label() + " is not " + (reliable ? "a reliable" : "an unreliable") + " @Server method");
        } else if (method.rpc().isInput()
                || method.rpc().isBackground() != fromBackground
                || method.rpc().isAnswered() != message instanceof RpcMessage.Request) {
            throw new MalformedException(method.label() + " is called in a way that does not fit its declaration");
        }
        RateLimit broken = reliable ? null : isBackedUp() ? overFanOut : brokenLimit(message, method, false, false);
        if (broken == null && !client.isDismissed()) {
            rates.take(message, fromBackground);
        }
        if (method.rpc().isPredicted()
                && (actor.audienceOf(endpoint) != Audience.OTHER
                        || actor.actor().ownership.client() == endpoint)) {
            server.replicator().events.acknowledgePrediction(actor);
        }
        if (actor.isDestroyed()) {
            drop(message, method.label(), NetFault.Kind.GONE, "the actor is destroyed");
        } else if (actor.actor().ownership.client() != endpoint) {
            drop(message, method.label(), NetFault.Kind.NOT_OWNER, "that client does not own the actor");
        } else if (client.isDismissed()) {
            drop(message, method.label(), NetFault.Kind.CLOSING, "that client is being disconnected");
        } else if (broken != null) {
            dropOverRate(message, actor, method, broken);
        } else if (!rates.takeFromMethod(actor, method)) {
            dropOverRate(message, actor, method, RateLimit.OF_METHOD);
        } else if (!runCharged(message, actor, method, decode(method, actor.core, call.body()))) {
            refuse(method);
        }
    }

    void refuse(RemoteMethod method) {
        server.faults.report(method.label(), NetFault.Kind.REFUSED, "A call from " + client + " failed validation.");
        client.dismiss(DisconnectReason.INVALID_CALL, method.label() + "_Validate refused a call.");
    }

    /** An input cannot wait, so one that would cause too much for other clients is dropped. */
    void dropInput(Stepper.Offer input) {
        RemoteMethod method = input.method();
        rates.dropped(input.target().layout(), method, overFanOut);
        endpoint.dropped.incoming(
                new DroppedCalls.Drop(
                        input.target().actorCore().id, method.label(), "that client " + overFanOut.brokenBy(method)),
                NetFault.Kind.OVER_RATE);
    }

    private void dropOverRate(RpcMessage message, TrackedActor actor, RemoteMethod method, RateLimit limit) {
        rates.dropped(actor.layout, method, limit);
        drop(message, method.label(), NetFault.Kind.OVER_RATE, "that client " + limit.brokenBy(method));
    }

    Invocation decode(RemoteMethod method, NetCore target, Bits arguments) {
        return Untrusted.decode(
                () -> method.receive(target.object(), decoderOf(arguments)),
                method,
                "the arguments",
                client,
                server.faults);
    }

    /** Returns the method that this client names. It cannot name one that its protocol lacks. */
    RemoteMethod methodOf(TrackedActor actor, int number) {
        return actor.layout.at(endpoint.protocol()).method(number);
    }

    boolean needsUpgrade(RemoteMethod method) {
        return method.isChangedBy(translator().downgrader());
    }

    /** Returns an input with its arguments in the newest protocol, from which every client's can be had. */
    Stepper.Offer upgrade(Stepper.Offer input) {
        RemoteMethod method = input.method();
        Encoder out = new Encoder(server.context.actors, server.limits.nesting(), server.limits.stateBytes());
        return new Stepper.Offer(input.target(), method, method.upgrade(decoderOf(input.arguments()), out));
    }

    private Decoder decoderOf(Bits arguments) {
        return new Decoder(arguments, this, server.limits.nesting(), true).speaking(endpoint.protocol());
    }

    private Translator translator() {
        return server.replicator().translator(endpoint.protocol());
    }

    private ServerPrediction.CallerView callerView() {
        ClientReplication level = client.replication();
        return new ServerPrediction.CallerView(
                server.replicator().tickSeconds(),
                server.gameSpeed(),
                level == null ? CallerSight.FULL : level.sight());
    }

    /** Returns whether the call passed its validation. What it causes counts against this client. */
    private boolean runCharged(RpcMessage message, TrackedActor actor, RemoteMethod method, Invocation invocation) {
        server.costs.begin(client, method.rpc());
        try {
            return runInScope(message, actor, method, invocation);
        } finally {
            server.costs.end(client, method.rpc(), message.body().length() / 8);
        }
    }

    private boolean runInScope(RpcMessage message, TrackedActor actor, RemoteMethod method, Invocation invocation) {
        return (method.rpc().isPredicted() || method.rpc().isRewinding())
                ? prediction.run(method.rpc(), message.body(), () -> run(message, actor, method, invocation))
                : run(message, actor, method, invocation);
    }

    private boolean run(RpcMessage message, TrackedActor actor, RemoteMethod method, Invocation invocation) {
        if (message instanceof RpcMessage.Request request) {
            return endpoint.requests.run(
                    request.number(), method, invocation, actor::isDestroyed, replyFor(actor, method));
        }
        return server.faults.guard(invocation::run, true);
    }

    private void drop(RpcMessage message, String member, NetFault.Kind kind, String cause) {
        long id = message.call().actorId();
        TrackedActor holder = server.replicator().actors.withId(id);
        endpoint.dropped.incoming(new DroppedCalls.Drop(holder == null ? id : holder.root.id, member, cause), kind);
        endpoint.refuse(
                message,
                switch (kind) {
                    case NOT_OWNER -> RpcMessage.Response.Outcome.NOT_OWNER;
                    case OVER_RATE -> RpcMessage.Response.Outcome.OVER_RATE;
                    case CLOSING -> RpcMessage.Response.Outcome.CLOSING;
                    default -> RpcMessage.Response.Outcome.GONE;
                });
    }

    /** Returns the record of an actor or an added component. The id of a built component leads to its actor's. */
    private @Nullable TrackedActor holderOf(long id) {
        return server.replicator().actors.withId(ClassLayout.holderId(id));
    }

    @Override
    public long idOf(Object actor) {
        throw new UnsupportedOperationException("arguments from a client are only read");
    }

    /** A client can name only the actors that it has been given, and their components. */
    @Override
    public @Nullable Object resolve(long sentId) {
        long id = translator().ownId(sentId);
        TrackedActor holder = holderOf(id);
        NetCore core = holder != null && holder.layout.since() <= endpoint.protocol() && client.holds(holder.root)
                ? server.context.actors.find(id)
                : null;
        return core == null || core.isDestroyed() ? null : core.object();
    }

    /** A response travels as a reliable call on its actor would, and so after that actor's state. */
    private PendingRequests.Reply replyFor(TrackedActor called, RemoteMethod method) {
        return new PendingRequests.Reply() {
            @Override
            public void send(RpcMessage.Response response, List<Long> mentioned) {

                OutgoingRpc rpc = new OutgoingRpc(called.layout, method, response);
                if (holderOf(called.root.id) == null) {
                    endpoint.sendReliably(requireNonNull(translator().rpc(rpc)));
                } else {
                    List<TrackedActor> named = mentioned.stream()
                            .map(id -> holderOf(id))
                            .filter(Objects::nonNull)
                            .map(each -> each.root)
                            .distinct()
                            .collect(toFixedList());
                    server.call(new OutgoingCall(called.root, rpc, endpoint, named));
                }
            }

            @Override
            public boolean isAwaited() {
                return client.connection().closeCause() == null;
            }
        };
    }
}
