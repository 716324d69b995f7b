package dev.onrep.quic;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Stands between a loopback server and the client socket that last sent, and forwards the packets that a rule allows. */
final class Relay implements AutoCloseable {
    record Packet(boolean fromServer, int clientPort, byte firstByte) {
        boolean isRetry() {
            return (firstByte & 0xb0) == 0xb0;
        }
    }

    final AtomicInteger dropped = new AtomicInteger();
    volatile Predicate<Packet> allows = packet -> true;

    private final DatagramSocket socket = new DatagramSocket(0, Loopback.ADDRESS);
    private final SocketAddress server;
    private final Thread thread = new Thread(this::run, "relay");
    private final ScheduledExecutorService delays = Executors.newSingleThreadScheduledExecutor();
    private final long delayMillis;

    Relay(int serverPort) throws SocketException {
        this(serverPort, 0);
    }

    Relay(int serverPort, long delayMillis) throws SocketException {
        this.delayMillis = delayMillis;
        server = new InetSocketAddress(Loopback.ADDRESS, serverPort);
        thread.start();
    }

    int port() {
        return socket.getLocalPort();
    }

    private void run() {
        InetSocketAddress client = null;
        try {
            while (true) {
                DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
                socket.receive(packet);
                boolean fromServer = packet.getSocketAddress().equals(server);
                InetSocketAddress party = fromServer ? client : (InetSocketAddress) packet.getSocketAddress();
                if (allows.test(new Packet(fromServer, party.getPort(), packet.getData()[0]))) {
                    client = party;
                    packet.setSocketAddress(fromServer ? client : server);
                    forward(packet);
                } else {
                    dropped.incrementAndGet();
                }
            }
        } catch (IOException e) {
            if (!socket.isClosed()) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A packet that cannot be sent is a packet lost.
    private void forward(DatagramPacket packet) throws IOException {
        if (delayMillis == 0) {
            socket.send(packet);
            return;
        }
        Callable<DatagramPacket> sending = () -> {
            socket.send(packet);
            return packet;
        };
        delays.schedule(sending, delayMillis, TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        socket.close();
        Loopback.await(() -> !thread.isAlive());
        delays.shutdownNow();
    }
}
