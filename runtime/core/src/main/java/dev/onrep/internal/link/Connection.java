package dev.onrep.internal.link;

import static dev.onrep.internal.base.Limits.SECOND;
import static java.util.Objects.requireNonNull;

import dev.onrep.DisconnectReason;
import dev.onrep.NetFault;
import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.Secret;
import dev.onrep.transport.Peer;
import dev.onrep.transport.Transport;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.MalformedException;
import org.jspecify.annotations.Nullable;

/**
 * A link from hello to goodbye. It checks the peer's version, times out when the peer is silent, and tells the peer why it closes.
 * After {@link #setResumeWindow}, a timeout or the end of the transport only interrupts it, and it can resume over another transport.
 */
public final class Connection {
    private static final long HELLO_NANOS = SECOND / 10;
    private static final long DRAIN_NANOS = 3 * SECOND;
    private static final long LINGER_NANOS = SECOND;

    private enum Phase {
        OPEN,
        /** Closed to the game. Until its last message is acknowledged, it times out and resumes as an open connection does. */
        PARTING,
        /** Closed to the game, and sending what is left of the streams, for {@link Connection#DRAIN_NANOS} at most. */
        DRAINING,
        /** Sending only a goodbye in each tick, for {@link Connection#LINGER_NANOS}. */
        LINGERING,
        ENDED
    }

    private record Interruption(CloseCause cause, long sinceNanos) {}

    public final boolean isClient;
    public final Link link;
    public final BackgroundStream background;

    private final PeerSocket socket;
    private final Limits limits;
    private final BitReader in = new BitReader();
    private String room = "";
    private Phase phase = Phase.OPEN;
    private @Nullable CloseCause closeCause;
    private @Nullable BitWriter lastMessage;
    private @Nullable ResumeTicket ticket;
    private @Nullable Interruption interruption;
    private long resumeWindowNanos;
    private long reservedBytes;
    private long reservedBackgroundBytes;
    private int interruptions;

    /** Whether a packet has come, over any transport. */
    private boolean hasReceivedPacket;

    /** Whether the versions are known to agree: by a hello on a server, and on a client by a packet over this transport. */
    private boolean handshakeDone;

    private boolean hasLostCalls;
    private boolean tryAgain;
    private boolean isHandedOver;
    private long nowNanos;
    private long lastReceivedNanos;
    private long nextHelloNanos;
    private long deadlineNanos;

    public Connection(Peer peer, Limits limits, boolean isClient, long nowNanos) {
        this.limits = limits;
        this.isClient = isClient;
        this.nowNanos = nowNanos;
        lastReceivedNanos = nowNanos;
        socket = new PeerSocket(peer, isClient);
        link = new Link(socket, limits, isClient, nowNanos);
        background = new BackgroundStream(socket, link, limits, isClient);
    }

    /** Takes one datagram. Throws {@link MalformedException} for one that no honest peer sends. */
    public void receive(byte[] datagram, int length, long nowNanos, Link.PayloadReader payloads) {
        this.nowNanos = nowNanos;
        socket.bytesReceived += length;
        if (length == 0 || length > Transport.MAX_DATAGRAM_BYTES) {
            throw new MalformedException(
                    "a datagram has " + length + " bytes, outside the range 1 to " + Transport.MAX_DATAGRAM_BYTES);
        }
        if (datagram[0] == ControlDatagrams.GOODBYE) {
            CloseCause why = ControlDatagrams.causeOf(datagram, length);
            if (isClient && hasReceivedPacket && ControlDatagrams.saysTryAgain(datagram)) {
                lost(why);
            } else {
                ended(why);
            }
        } else if (datagram[0] == BackgroundStream.DATA || datagram[0] == BackgroundStream.ACK) {
            if (isListening()) {
                in.load(datagram, length);
                background.receive(in, nowNanos);
            }
        } else if (isClient && datagram[0] == Backpressure.PAUSE) {
            link.backpressure.receive(datagram, length, nowNanos);
        } else if ((datagram[0] & 1) != 0) {
            receiveHello(datagram, length);
        } else if (isListening()) {
            handshakeDone = true;
            hasReceivedPacket = true;
            lastReceivedNanos = nowNanos;
            interruption = null;
            in.load(datagram, length);
            link.receive(in, nowNanos, payloads);
        }
    }

    private boolean isListening() {
        return (handshakeDone || isClient) && socket.hasPeer() && isSending();
    }

    private void receiveHello(byte[] hello, int length) {
        CloseCause otherVersion = ControlDatagrams.refusalOfVersion(hello, length);
        if (otherVersion != null) {
            close(otherVersion);
        } else if (!handshakeDone
                && !isClient
                && !ControlDatagrams.roomOf(hello, length).equals(room)) {
            close(RoomName.unknown(ControlDatagrams.roomOf(hello, length)));
        } else {
            ticket = handshakeDone || isClient ? ticket : ControlDatagrams.ticketOf(hello, length);
            handshakeDone = true;
        }
    }

    /** Sets the room that a client asks for, or the only one that a server admits to. The default is the empty name. */
    public void setRoom(String name) {
        room = name;
    }

    /** Notices a peer that has been silent or away for too long. Call it after receiving, so that a hitch on this side does not count as silence. */
    public void checkSilence(long nowNanos, boolean loading) {
        this.nowNanos = nowNanos;
        long limit = loading ? limits.loadingTimeoutNanos() : limits.timeoutNanos();
        if (interruption != null && nowNanos - interruption.sinceNanos() >= resumeWindowNanos) {
            close(
                    DisconnectReason.TIMED_OUT,
                    "The connection was lost, and not restored within " + seconds(resumeWindowNanos) + ". The cause: "
                            + interruption.cause().message());
        } else if (interruption == null && nowNanos - lastReceivedNanos > limit) {
            CloseCause why = new CloseCause(
                    DisconnectReason.TIMED_OUT,
                    "Nothing was heard from the " + (isClient ? "server" : "client") + " for "
                            + seconds(nowNanos - lastReceivedNanos) + ", over the limit of " + seconds(limit) + ".");
            if (!interrupt(why)) {
                close(why);
            }
        }
    }

    /** From now on, a timeout or the end of the transport interrupts the connection, which ends only if it has not resumed in this time. */
    public void setResumeWindow(long nanos) {
        resumeWindowNanos = nanos;
    }

    /** Adds a secret to a client's hello, by which the server recognizes the client when it reconnects. */
    public void issueTicket(Secret secret) {
        ticket = new ResumeTicket(secret, 0, false);
    }

    public @Nullable ResumeTicket ticket() {
        return ticket;
    }

    /** Interrupts or ends the connection, because its transport has ended without a goodbye. */
    public void lost(CloseCause why) {
        if (interrupt(why)) {
            socket.close();
        } else {
            hasLostCalls |= awaitsCallAcks();
            ended(why);
        }
    }

    private boolean interrupt(CloseCause why) {
        if (resumeWindowNanos == 0 || (closeCause != null && !isParting())) {
            return false;
        } else if (interruption == null) {
            interruption = new Interruption(why, nowNanos);
            interruptions++;
        }
        return true;
    }

    /** Moves a client's connection to a new transport. It is interrupted until the server answers there. */
    public void moveTo(Peer peer) {
        interrupt(new CloseCause(DisconnectReason.TIMED_OUT, "The server stopped answering."));
        ticket = new ResumeTicket(requireNonNull(ticket).secret(), ticket.attempt() + 1, hasReceivedPacket);
        handshakeDone = false;
        nextHelloNanos = nowNanos;
        changePath(peer);
    }

    /** Resumes this connection of a server on the transport of a newer one that has shown its secret. The newer one ends without a goodbye. */
    public void takeOver(Connection newer) {
        nowNanos = newer.nowNanos;
        lastReceivedNanos = nowNanos;
        interruptions += interruption == null ? 1 : 0;
        interruption = null;
        ticket = newer.ticket;
        changePath(newer.socket.release());
        newer.isHandedOver = true;
        newer.ended(new CloseCause(DisconnectReason.CLOSED, "It has resumed an earlier connection."));
    }

    private void changePath(Peer peer) {
        socket.moveTo(peer);
        link.changePath(nowNanos);
        background.changePath();
    }

    /** {@return whether it has ended only because its transport has resumed an earlier connection} */
    public boolean isHandedOver() {
        return isHandedOver;
    }

    public boolean isInterrupted() {
        return interruption != null && closeCause == null;
    }

    /** {@return how often it has been interrupted, counting each change of transport} */
    public int interruptions() {
        return interruptions;
    }

    public void beginTick(long nowNanos) {
        this.nowNanos = nowNanos;
        if (isClient && !handshakeDone && nowNanos >= nextHelloNanos) {
            nextHelloNanos = nowNanos + HELLO_NANOS;
            byte[] hello = ControlDatagrams.hello(room, ticket);
            socket.send(hello, hello.length);
        }
        link.beginTick(
                nowNanos,
                nowNanos - lastReceivedNanos > SECOND + 2 * link.roundTripNanos(),
                interruption != null || !isSending());
    }

    /** Sends what is left of the stream within the allowance, then acks, or else takes the next step in closing. */
    public void endTick() {
        if (lastMessage != null && (background.backlogBytes() == 0 || (isParting() && nowNanos >= deadlineNanos))) {
            hasLostCalls |= background.backlogBytes() > 0;
            link.sendReliably(lastMessage);
            link.markCall();
            lastMessage = null;
            deadlineNanos = isParting() ? nowNanos + partingNanos() : deadlineNanos;
        }
        if (isDraining()
                && ((link.backlogBytes() == 0 && background.backlogBytes() == 0)
                        || nowNanos >= deadlineNanos
                        || (phase == Phase.DRAINING && !socket.hasPeer()))) {
            hasLostCalls |= awaitsCallAcks();
            linger();
        }
        if (isDraining()) {
            link.writeStream(link.allowance());
        }
        if (phase == Phase.LINGERING) {
            sendGoodbye(1);
            if (nowNanos >= deadlineNanos) {
                end();
            }
        } else if (phase != Phase.ENDED && (handshakeDone || isClient)) {
            link.endTick();
            background.endTick(nowNanos);
            Backpressure.signal(socket, link.isBackedUp(), background.isBackedUp());
        }
        if (socket.failure != null && socket.hasPeer()) {
            lost(new CloseCause(DisconnectReason.CLOSED, "The transport failed to send: " + socket.failure));
        }
        reservedBytes = 0;
        reservedBackgroundBytes = 0;
        checkBacklogs();
        if (link.mtuProblem() != null) {
            close(
                    DisconnectReason.TIMED_OUT,
                    "The path to the " + (isClient ? "server " : "client ") + link.mtuProblem());
        }
    }

    /**
     * Counts data that will be sent at the end of this tick, and closes now if that is too much. Otherwise a peer's calls could make
     * this side encode any amount of results in one tick, before the backlog is checked.
     */
    public void reserve(long bytes, boolean inBackground) {
        reservedBytes += inBackground ? 0 : bytes;
        reservedBackgroundBytes += inBackground ? bytes : 0;
        checkBacklogs();
    }

    /** {@return the reliable data that waits for the peer, with what has been reserved} */
    public long backlogBytes() {
        return link.backlogBytes() + reservedBytes;
    }

    /** {@return the background data that waits for the peer, with what has been reserved} */
    public long backgroundBacklogBytes() {
        return background.backlogBytes() + reservedBackgroundBytes;
    }

    private void checkBacklogs() {
        checkBacklog(backlogBytes(), limits.backlogBytes(), " reliable bytes");
        checkBacklog(backgroundBacklogBytes(), limits.backgroundBacklogBytes(), " bytes of background calls");
    }

    private void checkBacklog(long bytes, long limit, String what) {
        if (bytes > limit) {
            close(
                    DisconnectReason.OVERFLOW,
                    bytes + what + " wait for the " + (isClient ? "server" : "client") + ", over the limit of " + limit
                            + ".");
        }
    }

    /** Stops the link, and repeats a goodbye over the next ticks. The first cause of closing is the one that counts. */
    public void close(DisconnectReason reason, String message) {
        close(new CloseCause(reason, message));
    }

    private void close(CloseCause why) {
        if (closeCause == null) {
            closeCause = why;
            linger();
        } else if (isParting()) {
            linger();
        }
    }

    /** Like {@link #close(DisconnectReason, String)}, but first gives the stream a moment to arrive. */
    public void closeAfterStream(CloseCause why) {
        if (closeCause == null || isParting()) {
            closeCause = closeCause == null ? why : closeCause;
            phase = Phase.DRAINING;
            deadlineNanos = nowNanos + DRAIN_NANOS;
        }
    }

    /**
     * Closes an open connection with a message that the peer gets after all else. Until then it can be interrupted and resume. The
     * message waits for the background calls, but not for ever.
     */
    public void closeAfterMessage(BitWriter message, CloseCause why) {
        closeCause = why;
        lastMessage = message;
        phase = Phase.PARTING;
        deadlineNanos = nowNanos + partingNanos();
    }

    /** {@return whether it waits for the message of {@link #closeAfterMessage} to arrive} */
    public boolean isParting() {
        return phase == Phase.PARTING;
    }

    private long partingNanos() {
        return Math.max(limits.timeoutNanos(), limits.loadingTimeoutNanos()) + resumeWindowNanos;
    }

    private boolean isDraining() {
        return isParting() || phase == Phase.DRAINING;
    }

    /** {@return whether it is closing, and still waits for a reliable call to be acknowledged} */
    boolean awaitsCallAcks() {
        return isDraining() && (lastMessage != null || link.hasUnackedCalls() || background.backlogBytes() > 0);
    }

    /** Reports one fault if closing has left reliable calls unacknowledged. */
    public void reportLostCalls(Faults faults, Object peer) {
        if (hasLostCalls) {
            hasLostCalls = false;
            faults.report(
                    "A reliable call",
                    NetFault.Kind.CLOSING,
                    "It may not have reached " + peer
                            + ", which had not acknowledged it when the connection closed. Closing waits for up to "
                            + seconds(DRAIN_NANOS) + ".");
        }
    }

    /** Closes when no more ticks will come, so the goodbye goes out several times at once. */
    public void closeNow(CloseCause why) {
        close(why);
        if (phase != Phase.ENDED) {
            sendGoodbye(ControlDatagrams.LAST_GOODBYES);
            end();
        }
    }

    /** Refuses a connection because the server is full. A client that is reconnecting keeps its state, and tries again. */
    public void refuseAsBusy(CloseCause why) {
        tryAgain = limits.reconnectWindowNanos() > 0;
        closeNow(why);
    }

    /** Ends the connection without a goodbye, because the other side or the transport has ended it. */
    public void ended(CloseCause why) {
        if (closeCause == null) {
            closeCause = why;
        }
        end();
    }

    /** {@return why the connection is closing or closed, or null while it is open} */
    public @Nullable CloseCause closeCause() {
        return closeCause;
    }

    /** {@return whether what is sent from now on may still arrive} */
    public boolean isSending() {
        return phase == Phase.OPEN || isDraining();
    }

    public boolean hasEnded() {
        return phase == Phase.ENDED;
    }

    /** {@return whether all that was sent has arrived, or has been given up for good} */
    public boolean isIdle() {
        return link.isIdle() && background.backlogBytes() == 0;
    }

    /** {@return whether the transport has thrown, after which nothing more is sent} */
    public boolean hasFailed() {
        return socket.failure != null;
    }

    public long bytesSent() {
        return socket.bytesSent;
    }

    public long bytesReceived() {
        return socket.bytesReceived;
    }

    /** {@return a duration for a message} */
    public static String seconds(long nanos) {
        // String.format would add its locale data to a browser game's download.
        long hundredths = Math.round(100.0 * nanos / SECOND);
        return hundredths / 100 + "." + hundredths / 10 % 10 + hundredths % 10 + " s";
    }

    private void linger() {
        phase = Phase.LINGERING;
        deadlineNanos = nowNanos + LINGER_NANOS;
    }

    private void sendGoodbye(int copies) {
        byte[] goodbye = ControlDatagrams.goodbye(requireNonNull(closeCause), tryAgain, socket.maxDatagramBytes());
        for (int i = 0; i < copies; i++) {
            socket.send(goodbye, goodbye.length);
        }
    }

    private void end() {
        if (phase != Phase.ENDED) {
            phase = Phase.ENDED;
            socket.close();
        }
    }
}
