package dev.onrep.quic;

import dev.onrep.transport.ConnectFailure;
import io.netty.handler.codec.quic.QuicSslContext;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * Gets a client its one connection, or one reason why not. All of its state belongs to the I/O thread.
 *
 * <p>QUIC doubles its wait after each lost handshake packet, so a fresh attempt often beats an unlucky one. Attempts
 * therefore overlap, taking the host's addresses in turn, and the first to finish wins.
 */
final class Dialer implements Attempt.Outcome {
    private final Destination destination;
    private final IoThread io;
    private final Switchboard switchboard;
    private final Thread lookup = new Thread(this::lookUp, "onrep-quic-lookup");
    private final List<Attempt> attempts = new ArrayList<>();
    private @Nullable Throwable problem;
    private boolean done;

    Dialer(Destination destination, IoThread io, Switchboard switchboard) {
        this.destination = destination;
        this.io = io;
        this.switchboard = switchboard;
    }

    void start() {
        io.schedule(Limits.CONNECT_MILLIS, this::giveUp);
        lookup.setDaemon(true);
        lookup.start();
    }

    /** Abandons the attempts that have not finished. Called on the game thread. */
    void cancel() {
        io.execute(this::finish);
        try {
            // The system's resolver cannot be interrupted. If it is stuck, its daemon thread ends when it returns.
            lookup.join(Limits.LINGER_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void succeeded(Attempt attempt) {
        attempts.remove(attempt);
        finish();
    }

    @Override
    public void failed(Throwable cause) {
        if (!(problem instanceof SSLHandshakeException)) {
            problem = cause;
        }
    }

    private void lookUp() {
        try {
            InetAddress[] addresses =
                    InetAddress.getAllByName(destination.host().name());
            io.execute(() -> {
                DestinationTrust trust = new DestinationTrust(destination, cause -> io.execute(() -> untrusted(cause)));
                dial(addresses, QuicCodecs.clientTls(trust));
            });
        } catch (UnknownHostException e) {
            io.execute(() -> unreachable("the host is unknown"));
        }
    }

    private void dial(InetAddress[] addresses, QuicSslContext tls) {
        if (done) {
            return;
        }
        InetSocketAddress server =
                new InetSocketAddress(addresses[attempts.size() % addresses.length], destination.port());
        Attempt attempt = new Attempt(server, switchboard, this);
        attempts.add(attempt);
        attempt.start(io.socket(QuicCodecs.client(tls, destination)));
        io.schedule(Limits.CONNECT_RETRY_MILLIS, () -> dial(addresses, tls));
    }

    private void giveUp() {
        String inTime = " within " + Limits.CONNECT_MILLIS / 1000 + " s";
        if (attempts.isEmpty()) {
            unreachable("the host name was not resolved" + inTime);
        } else if (problem instanceof SSLHandshakeException) {
            untrusted("the TLS handshake failed (" + problem.getMessage() + ")");
        } else if (problem != null) {
            unreachable("no connection" + inTime + " (" + problem + ")");
        } else {
            unreachable("no answer" + inTime + ". Check that the server is running and that no firewall blocks UDP");
        }
    }

    private void unreachable(String cause) {
        fail(ConnectFailure.UNREACHABLE, "Cannot reach " + destination.server() + ": " + cause + ".");
    }

    private void untrusted(String cause) {
        fail(ConnectFailure.UNTRUSTED, "Cannot trust the server at " + destination.server() + ": " + cause + ".");
    }

    private void fail(ConnectFailure kind, String message) {
        if (!done) {
            finish();
            switchboard.connectFailed(kind, message);
        }
    }

    private void finish() {
        done = true;
        attempts.forEach(Attempt::abandon);
        attempts.clear();
    }
}
