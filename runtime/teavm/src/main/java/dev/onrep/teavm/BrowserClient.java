package dev.onrep.teavm;

import dev.onrep.internal.peer.PastedInvite;
import dev.onrep.internal.peer.PeerLimits;
import dev.onrep.internal.peer.Quotation;
import dev.onrep.internal.peer.Switchboard;
import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.TransportListener;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * Connects a world in a web page to a {@code WebSocketServer}, through the browser's own WebSocket. It works only in code that TeaVM has
 * compiled. The page's origin must be among the server's {@code allowedOrigins}.
 */
public final class BrowserClient implements ClientTransport {
    private final Switchboard switchboard =
            new Switchboard(PeerLimits.CLIENT_INBOX_DATAGRAMS, System::nanoTime, this::release);
    private final BrowserSocket socket;

    private BrowserClient(String url) {
        socket = new BrowserSocket(url, switchboard);
    }

    /**
     * Starts to connect. Within ten seconds, {@link #poll} reports the server as connected or as unreachable. A browser does not tell a
     * page why, so a certificate that it distrusts is reported in the same way.
     *
     * @param invite a {@code ws} or {@code wss} URL; white space and quotes around it are ignored
     * @throws IllegalArgumentException if it is no such URL, or the browser forbids it, as it does {@code ws} on a secure page
     */
    public static BrowserClient to(String invite) {
        String url = PastedInvite.unwrapKeepingScheme(invite);
        if (!url.toLowerCase(Locale.ROOT).matches("wss?://.*")) {
            throw new IllegalArgumentException(
                    "Invalid invite: " + Quotation.of(url) + " does not begin with ws:// or wss://.");
        }
        return new BrowserClient(url);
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
    public Optional<LongSupplier> networkClock() {
        return Optional.of(System::nanoTime);
    }

    /** Nothing arrives until the page's code has returned. */
    @Override
    public long awaitDatagrams() {
        return 0;
    }

    @Override
    public void close() {
        switchboard.close();
    }

    private List<Switchboard.Worker> release() {
        socket.close(false);
        return List.of();
    }
}
