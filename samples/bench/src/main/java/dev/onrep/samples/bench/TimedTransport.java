package dev.onrep.samples.bench;

import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.Peer;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.TransportListener;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Times what a transport does on the ticking thread, apart from the world's work, by holding back events and datagrams. */
final class TimedTransport implements ServerTransport {
    private final ServerTransport transport;
    private final Map<Peer, Peer> standIns = new HashMap<>();
    private final List<Consumer<TransportListener>> events = new ArrayList<>();
    private final List<Peer> recipients = new ArrayList<>();
    private List<byte[]> held = new ArrayList<>();

    List<byte[]> lastFlushed = List.of();
    long cpuNanos;
    long datagramsSent;

    TimedTransport(ServerTransport transport) {
        this.transport = transport;
    }

    @Override
    public void poll(TransportListener listener) {
        long start = Trial.THREADS.getCurrentThreadCpuTime();
        transport.poll(new Recorder());
        cpuNanos += Trial.THREADS.getCurrentThreadCpuTime() - start;
        events.forEach(event -> event.accept(listener));
        events.clear();
    }

    @Override
    public void flush() {
        long start = Trial.THREADS.getCurrentThreadCpuTime();
        for (int i = 0; i < held.size(); i++) {
            recipients.get(i).send(held.get(i), held.get(i).length);
        }
        transport.flush();
        cpuNanos += Trial.THREADS.getCurrentThreadCpuTime() - start;
        datagramsSent += held.size();
        lastFlushed = held;
        held = new ArrayList<>();
        recipients.clear();
    }

    @Override
    public Optional<LongSupplier> networkClock() {
        return transport.networkClock();
    }

    @Override
    public void close() {
        transport.close();
    }

    private Peer standIn(Peer peer) {
        return standIns.computeIfAbsent(peer, real -> new Peer() {
            @Override
            public String address() {
                return real.address();
            }

            @Override
            public void send(byte[] datagram, int length) {
                recipients.add(real);
                held.add(Arrays.copyOf(datagram, length));
            }

            @Override
            public void close() {
                flush();
                real.close();
            }
        });
    }

    private final class Recorder implements TransportListener {
        @Override
        public void connected(Peer peer) {
            events.add(listener -> listener.connected(standIn(peer)));
        }

        @Override
        public void received(Peer peer, byte[] datagram, int length) {
            byte[] copy = Arrays.copyOf(datagram, length);
            events.add(listener -> listener.received(standIn(peer), copy, length));
        }

        @Override
        public void disconnected(Peer peer, String cause) {
            events.add(listener -> listener.disconnected(standIn(peer), cause));
        }

        @Override
        public void connectFailed(ConnectFailure failure, String message) {
            events.add(listener -> listener.connectFailed(failure, message));
        }
    }
}
