package dev.onrep.quic;

import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.TransportListener;

/**
 * Connects to the {@link QuicServer} that wrote an invite, and trusts no other.
 *
 * <p>Call it from one thread at a time, as a world does. The client runs one daemon thread until it is closed, and
 * another while it looks up the host.
 */
public final class QuicClient implements ClientTransport {
    private final Switchboard switchboard;
    private final Dialer dialer;

    private QuicClient(Invite invite) {
        IoThread io = new IoThread("onrep-quic-client");
        switchboard = new Switchboard(io, Limits.CLIENT_INBOX_DATAGRAMS);
        dialer = new Dialer(invite, io, switchboard);
    }

    /**
     * Starts to connect, without waiting for the network. Within about ten seconds, {@link #poll} reports the server as
     * connected, or else why it is not.
     *
     * @param invite a string from {@link QuicServer#invite(String)}; white space around it is ignored
     * @throws IllegalArgumentException if the invite is malformed, cut short or mistyped
     * @throws UnsupportedOperationException if the native QUIC library does not load on this platform
     */
    public static QuicClient to(String invite) {
        Invite parsed = Invite.parse(invite);
        NativeLibrary.require();
        QuicClient client = new QuicClient(parsed);
        client.dialer.start();
        return client;
    }

    @Override
    public void poll(TransportListener listener) {
        switchboard.poll(listener);
    }

    @Override
    public void flush() {
        switchboard.flush();
    }

    @Override
    public void close() {
        dialer.cancel();
        switchboard.close();
    }
}
