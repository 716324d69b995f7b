package dev.onrep.samples.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.concurrent.atomic.AtomicLong;

/** Passes one client's UDP to the server and back on loopback, to count what the server really puts on its socket. */
final class CountingRelay implements AutoCloseable {
    final AtomicLong bytesFromServer = new AtomicLong();
    final AtomicLong packets = new AtomicLong();

    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());

    CountingRelay(int serverPort) throws IOException {
        Thread thread =
                new Thread(() -> relay(new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort)), "relay");
        thread.setDaemon(true);
        thread.start();
    }

    int port() {
        return socket.getLocalPort();
    }

    private void relay(SocketAddress server) {
        SocketAddress client = server;
        byte[] buffer = new byte[2048];
        try {
            while (true) {
                DatagramPacket packet = new DatagramPacket(buffer, buffer.length);
                socket.receive(packet);
                packets.incrementAndGet();
                if (packet.getSocketAddress().equals(server)) {
                    bytesFromServer.addAndGet(packet.getLength());
                    packet.setSocketAddress(client);
                } else {
                    client = packet.getSocketAddress();
                    packet.setSocketAddress(server);
                }
                socket.send(packet);
            }
        } catch (IOException e) {
            if (!socket.isClosed()) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public void close() {
        socket.close();
    }
}
