package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.ConnectionState;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.Peer;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.TransportListener;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A perfect transport that a test can listen in on, add to and break. */
final class Patchbay implements AutoCloseable {
    final End serverEnd = new End();
    final NetWorld server;
    /** Where the server sees the next client come from. */
    String nextAddress = "192.0.2.1";

    private final Level level;
    private final List<NetWorld> worlds = new ArrayList<>();

    Patchbay(Level level, Consumer<NetWorld.Builder> setUp) {
        this.level = level;
        server = builder(setUp).dedicatedServer(serverEnd);
        worlds.add(server);
    }

    /** A client, with the peers through which it and the server send to each other. */
    record Guest(NetWorld world, Line up, Line down) {}

    Guest connect(Consumer<NetWorld.Builder> setUp) {
        End end = new End();
        Line up = plug(end);
        NetWorld world = builder(setUp).connect(end);
        worlds.add(world);
        return new Guest(world, up, up.reverse);
    }

    Guest join() {
        Guest guest = connect(builder -> {});
        tick(10);
        assertThat(guest.world().getConnectionState()).isEqualTo(ConnectionState.PLAYING);
        return guest;
    }

    /** Connects an end to the server, and returns the peer through which it sends. */
    Line plug(End end) {
        Line up = new Line(serverEnd, "192.0.2.1");
        Line down = new Line(end, nextAddress);
        up.reverse = down;
        down.reverse = up;
        end.events.add(listener -> listener.connected(up));
        serverEnd.events.add(listener -> listener.connected(down));
        return up;
    }

    void tick(int count) {
        for (int i = 0; i < count; i++) {
            worlds.forEach(world -> world.tick(1f / 30));
        }
    }

    @Override
    public void close() {
        worlds.forEach(NetWorld::close);
    }

    private NetWorld.Builder builder(Consumer<NetWorld.Builder> setUp) {
        NetWorld.Builder builder = NetWorld.builder()
                .level(level)
                .service(Journal.class, new Journal())
                .onError(error -> {
                    throw new AssertionError(error);
                });
        setUp.accept(builder);
        return builder;
    }

    static final class End implements ServerTransport, ClientTransport {
        final Queue<Consumer<TransportListener>> events = new ArrayDeque<>();
        TransportListener listener;
        boolean closed;

        @Override
        public void poll(TransportListener listener) {
            this.listener = listener;
            while (!events.isEmpty()) {
                events.remove().accept(listener);
            }
        }

        @Override
        public long awaitDatagrams() {
            return 0;
        }

        @Override
        public void flush() {}

        @Override
        public void close() {
            closed = true;
        }
    }

    static final class Line implements Peer {
        final List<byte[]> sent = new ArrayList<>();
        final End to;
        Line reverse;
        Predicate<byte[]> passes = datagram -> true;
        boolean closed;

        private final String address;

        Line(End to, String address) {
            this.address = address;
            this.to = to;
        }

        void send(byte[] datagram) {
            send(datagram, datagram.length);
        }

        @Override
        public void send(byte[] datagram, int length) {
            byte[] copy = Arrays.copyOf(datagram, length);
            sent.add(copy);
            if (!closed && passes.test(copy)) {
                to.events.add(listener -> listener.received(reverse, copy, length));
            }
        }

        @Override
        public String address() {
            return address;
        }

        @Override
        public void close() {
            closed = true;
            to.events.add(listener -> listener.disconnected(reverse, "Closed."));
        }
    }
}
