package dev.onrep.quic;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/**
 * Stands between a loopback server and the client socket that last sent, and forwards the packets that a rule allows. Like a
 * NAT, it hears only the address that it writes to.
 */
final class Relay implements AutoCloseable {
    record Packet(boolean fromServer, int clientPort, byte firstByte, int length) {
        boolean isRetry() {
            return (firstByte & 0xb0) == 0xb0;
        }
    }

    final AtomicInteger dropped = new AtomicInteger();
    volatile Predicate<Packet> allows = packet -> true;

    private final DatagramSocket front = new DatagramSocket(0, Loopback.ADDRESS);
    private final SocketAddress server;
    private final List<Thread> threads = new ArrayList<>();
    private final ScheduledExecutorService delays = Executors.newSingleThreadScheduledExecutor();
    private final long delayMillis;
    private volatile DatagramSocket back;
    private volatile InetSocketAddress client;

    Relay(int serverPort) throws SocketException {
        this(serverPort, 0);
    }

    Relay(int serverPort, long delayMillis) throws SocketException {
        this(new InetSocketAddress(Loopback.ADDRESS, serverPort), delayMillis);
    }

    Relay(InetSocketAddress server, long delayMillis) throws SocketException {
        this.delayMillis = delayMillis;
        this.server = server;
        changeAddress();
        listen(front);
    }

    int port() {
        return front.getLocalPort();
    }

    /** From now on the server sees another port, and what it sends to the old one is lost. */
    synchronized void changeAddress() throws SocketException {
        DatagramSocket old = back;
        back = new DatagramSocket(0, Loopback.ADDRESS);
        listen(back);
        if (old != null) {
            old.close();
        }
    }

    private void listen(DatagramSocket socket) {
        Thread thread = new Thread(() -> run(socket), "relay");
        threads.add(thread);
        thread.start();
    }

    private void run(DatagramSocket socket) {
        while (!socket.isClosed()) {
            DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
            try {
                socket.receive(packet);
                if (socket.equals(front) || packet.getSocketAddress().equals(server)) {
                    pass(packet, socket);
                }
            } catch (IOException e) {
                // A socket was closed under this packet, which is lost.
            }
        }
    }

    private synchronized void pass(DatagramPacket packet, DatagramSocket socket) throws IOException {
        if (socket.isClosed()) {
            return;
        }
        boolean fromServer = !socket.equals(front);
        InetSocketAddress party = fromServer ? client : (InetSocketAddress) packet.getSocketAddress();
        if (party != null
                && allows.test(new Packet(fromServer, party.getPort(), packet.getData()[0], packet.getLength()))) {
            client = party;
            packet.setSocketAddress(fromServer ? party : server);
            forward(packet, fromServer ? front : back);
        } else {
            dropped.incrementAndGet();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A packet that cannot be sent is a packet lost.
    private void forward(DatagramPacket packet, DatagramSocket socket) throws IOException {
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
        front.close();
        back.close();
        Loopback.await(() -> threads.stream().noneMatch(Thread::isAlive));
        delays.shutdownNow();
    }
}
