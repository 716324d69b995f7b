package dev.onrep.internal.session;

import dev.onrep.NetFault;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.link.Link;
import dev.onrep.internal.prediction.AuthoritySteps;
import dev.onrep.internal.protocol.Login;
import dev.onrep.internal.protocol.Message;
import dev.onrep.internal.protocol.TickReport;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.rpc.RpcMessage;
import dev.onrep.internal.server.ClientReplication;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.Bits;
import dev.onrep.wire.MalformedException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one client's datagrams and streams in order, and holds the call at the head of a stream while that has to wait. */
final class IncomingMessages {
    private final RemoteClient client;
    private final Server server;
    private final RpcEndpoint endpoint;
    private final Connection connection;
    private final IncomingCalls incoming;
    private final Link.PayloadReader payloads = this::readPayload;

    // The message at the head of each stream, if it has to wait. All behind it stay in the link.
    private @Nullable RpcMessage waiting;
    private @Nullable RpcMessage waitingInBackground;

    IncomingMessages(RemoteClient client, Server server, IncomingCalls incoming) {
        this.client = client;
        this.server = server;
        this.incoming = incoming;
        endpoint = client.endpoint;
        connection = client.connection();
    }

    boolean hasWaitingCalls() {
        return waiting != null || waitingInBackground != null;
    }

    void receive(byte[] datagram, int length) {
        try {
            connection.receive(datagram, length, server.nowNanos, payloads);
            readStreams();
            // Waiting for a step is no outage, or a client could earn a burst of calls by always being a step ahead.
            if (!hasWaitingCalls() || (waitingInBackground == null && incoming.inputs.awaitsStep())) {
                incoming.rates.datagramReceived(connection.link);
            }
        } catch (MalformedException e) {
            client.refuse(e);
        }
    }

    /** Runs as many of the waiting calls as the limits now allow. */
    void runWaitingCalls() {
        if (!hasWaitingCalls() || !client.isReading()) {
            return;
        }
        try {
            waiting = waiting == null ? null : offer(waiting, false);
            waitingInBackground = waitingInBackground == null || !client.isReading()
                    ? waitingInBackground
                    : offer(waitingInBackground, true);
            readStreams();
        } catch (MalformedException e) {
            client.refuse(e);
        }
    }

    /** Gives up the calls that still wait. They are the last that the client made, so no later one has run. */
    void dropWaitingCalls() {
        if (hasWaitingCalls()) {
            waiting = null;
            waitingInBackground = null;
            server.faults.report(
                    "A reliable call",
                    NetFault.Kind.CLOSING,
                    "It was dropped with all behind it, because it still waited for its turn when " + client
                            + " closed.");
        }
    }

    /** Adds the client's inputs for the running step. */
    void addInputs(List<AuthoritySteps.Due> due) {
        try {
            incoming.inputs.addDue(due);
        } catch (MalformedException e) {
            client.refuse(e);
        }
    }

    /** Returns the result of {@code reading}, or null if that met malformed data. */
    <T> @Nullable T refusingMalformed(Supplier<@Nullable T> reading) {
        try {
            return reading.get();
        } catch (MalformedException e) {
            client.refuse(e);
            return null;
        }
    }

    /** Returns the message if it has to wait. */
    private @Nullable RpcMessage offer(RpcMessage message, boolean fromBackground) {
        return calls().take(message, fromBackground) ? null : message;
    }

    private void readStreams() {
        readMessages();
        for (RpcMessage message;
                waitingInBackground == null && (message = endpoint.nextFromBackground(Long.MAX_VALUE)) != null; ) {
            if (client.isReading()) {
                waitingInBackground = offer(message, true);
            }
        }
    }

    private void readPayload(long sequence, BitReader in) {
        readMessages();
        while (in.readBoolean() && connection.closeCause() == null) {
            calls().readUnreliable(in);
        }
        if (connection.closeCause() == null && TickReport.follows(in)) {
            calls().inputs.read(sequence, in);
        }
        connection.link.acknowledge(sequence);
    }

    private void readMessages() {
        server.reconnects.report(client);
        for (Bits bits; waiting == null && (bits = connection.link.nextMessage()) != null; ) {
            if (client.isReading()) {
                read(new BitReader(bits));
            }
        }
    }

    private void read(BitReader in) {
        Message kind = Message.read(in);
        switch (kind) {
            case LOGIN -> client.login(Login.read(in));
            case LEVEL_LOADED -> client.loaded(in.readVar());
            case CALL, REQUEST, RESPONSE -> waiting = offer(RpcMessage.read(kind, in), false);
            case CALL_NOTES -> calls().readNotes(in);
            case RESIMULATES -> resimulates(in.readVar(), in.readBoolean());
            case LARGE_CALL -> calls().readUnreliable(in);
            case CANCEL -> endpoint.requests.cancelIncoming(in.readVar());
            case LOAD_LEVEL, FRAME, GAME_TIME, OVER_RATE, SEAT, TRAVEL ->
                throw new MalformedException("only a server sends " + kind);
        }
    }

    private void resimulates(long id, boolean on) {
        ClientReplication replication = client.replication();
        if (replication != null) {
            replication.reports.setResimulates(id, on);
        }
    }

    private IncomingCalls calls() {
        if (!client.hasPlayed()) {
            throw new MalformedException("a call came before the login was complete");
        }
        return incoming;
    }
}
