package dev.onrep.teavm;

import dev.onrep.internal.peer.DatagramQueue;
import dev.onrep.internal.peer.Outlet;
import dev.onrep.internal.peer.PeerLimits;
import dev.onrep.internal.peer.QueuedPeer;
import dev.onrep.internal.peer.Quotation;
import dev.onrep.internal.peer.Switchboard;
import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.Transport;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Window;
import org.teavm.jso.dom.events.MessageEvent;
import org.teavm.jso.typedarrays.ArrayBuffer;
import org.teavm.jso.typedarrays.Int8Array;
import org.teavm.jso.websocket.WebSocket;

/** One WebSocket of the browser's, from its opening to its end. */
final class BrowserSocket implements Outlet {
    /** What the browser has taken can no longer be dropped, and delays all that follows. */
    private static final int MOST_BUFFERED_BYTES = 16 * 1024;

    private static final int OPEN = 1;
    private static final int NORMAL_CLOSURE = 1000;

    private final DatagramQueue unsent = new DatagramQueue(PeerLimits.OUTBOX_DATAGRAMS);

    private final Switchboard switchboard;
    private final WebSocket socket;
    private final String server;
    private final int deadline;
    private @Nullable QueuedPeer peer;
    private boolean failed;

    BrowserSocket(String url, Switchboard switchboard) {
        this.switchboard = switchboard;
        // The rest of a URL may hold a secret.
        server = url.split("[/?#]", -1)[2];
        try {
            socket = new WebSocket(url);
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    "The browser refuses an invite to " + Quotation.of(server)
                            + ". It may be mistyped, or lack the wss:// that a secure page needs.",
                    e);
        }
        socket.setBinaryType("arraybuffer");
        socket.onOpen(event -> opened());
        socket.onMessage(this::received);
        socket.onClose(event -> closed(event.getCode()));
        deadline = Window.setTimeout(
                () -> unreachable("no answer within " + PeerLimits.CONNECT_MILLIS / 1000 + " s"),
                (int) PeerLimits.CONNECT_MILLIS);
    }

    private void opened() {
        Window.clearTimeout(deadline);
        peer = switchboard.add(this, server.replaceFirst(":\\d+$", ""));
    }

    private void received(MessageEvent message) {
        if (peer != null
                && message.getData() instanceof ArrayBuffer bytes
                && bytes.getByteLength() <= Transport.MAX_DATAGRAM_BYTES) {
            peer.received(new Int8Array(bytes).copyToJavaArray());
        }
    }

    private void closed(int status) {
        if (peer == null) {
            unreachable(
                    "the browser could not connect, and its console says why. Check the server's certificate and allowedOrigins");
        } else {
            peer.ended(
                    status == NORMAL_CLOSURE
                            ? "the other side closed the connection"
                            : "the connection ended with WebSocket status " + status);
        }
    }

    private void unreachable(String cause) {
        if (!failed) {
            failed = true;
            switchboard.connectFailed(
                    ConnectFailure.UNREACHABLE, "Cannot reach " + Quotation.of(server) + ": " + cause + ".");
            close(false);
        }
    }

    @Override
    public void hold(byte[] datagram) {
        unsent.add(datagram);
    }

    @Override
    public boolean release() {
        return unsent.size() > 0;
    }

    @Override
    public Runnable writer() {
        return () -> write(MOST_BUFFERED_BYTES);
    }

    private void write(int mostBufferedBytes) {
        while (unsent.size() > 0 && socket.getReadyState() == OPEN && socket.getBufferedAmount() < mostBufferedBytes) {
            socket.send(Int8Array.copyFromJavaArray(unsent.poll()));
        }
    }

    /** The browser finishes sending and closing by itself. */
    @Override
    public void close(boolean answersGoodbye) {
        Window.clearTimeout(deadline);
        write(Integer.MAX_VALUE);
        socket.close(NORMAL_CLOSURE);
    }

    @Override
    public boolean hasEnded() {
        return true;
    }

    @Override
    public void awaitEnd(long timeoutNanos) {
        // A page cannot wait.
    }
}
