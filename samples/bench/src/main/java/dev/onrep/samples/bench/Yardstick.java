package dev.onrep.samples.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.List;

/** Times a plain {@link DatagramChannel} that sends to a socket on loopback, at which no thread waits. */
final class Yardstick implements AutoCloseable {
    /** So few that the receiving socket never overflows, which would make sending cheaper. */
    private static final int BATCH = 64;

    private final DatagramChannel from = open();
    private final DatagramChannel to = open();
    private final SocketAddress address = to.getLocalAddress();
    private final ByteBuffer buffer = ByteBuffer.allocateDirect(2048);
    long cpuNanos;
    long datagrams;

    Yardstick() throws IOException {}

    void send(List<byte[]> tick) {
        try {
            for (int first = 0; first < tick.size(); first += BATCH) {
                long start = Trial.THREADS.getCurrentThreadCpuTime();
                for (byte[] datagram : tick.subList(first, Math.min(tick.size(), first + BATCH))) {
                    from.send(buffer.clear().put(datagram).flip(), address);
                }
                cpuNanos += Trial.THREADS.getCurrentThreadCpuTime() - start;
                while (to.receive(buffer.clear()) != null) {
                    datagrams++;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        try (from) {
            to.close();
        }
    }

    private static DatagramChannel open() throws IOException {
        DatagramChannel channel = DatagramChannel.open();
        channel.configureBlocking(false);
        return channel.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }
}
