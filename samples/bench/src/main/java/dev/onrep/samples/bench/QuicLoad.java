package dev.onrep.samples.bench;

import dev.onrep.ConnectionState;
import dev.onrep.NetConnection;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.quic.QuicClient;
import dev.onrep.quic.QuicServer;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.management.ThreadInfo;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A server at 30 Hz in real time, with its clients on loopback QUIC in another process. */
record QuicLoad(PrintStream out, Workload workload, int seconds) {
    private static final long TICK_NANOS = 1_000_000_000L / 30;
    private static final int JOIN_SECONDS = 90;
    private static final int SETTLING_SECONDS = 15;

    /** More handshakes at once starve this machine's one process of clients, whose retries then make it worse. */
    private static final int MOST_CONNECTING = 4;

    /** Returns whether every client stayed, and the server kept its rate. */
    boolean serve() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        QuicServer socket = QuicServer.bind(new InetSocketAddress(loopback, 0));
        UnitServer server = new UnitServer(workload, socket);
        try (CountingRelay relay = new CountingRelay(socket.port())) {
            Process clients = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            Main.class.getName(),
                            "quic-clients",
                            Integer.toString(workload.clients()),
                            socket.invite(loopback.getHostAddress(), relay.port()),
                            socket.invite(loopback.getHostAddress()))
                    .inheritIO()
                    .start();
            try {
                for (int waited = 0; waited < JOIN_SECONDS && playing(server) < workload.clients(); waited++) {
                    run(server, 1);
                }
                out.println(playing(server) + " of " + workload.clients() + " clients are playing");
                run(server, SETTLING_SECONDS);
                return measure(server, relay, clients);
            } finally {
                server.world.close();
                clients.destroy();
            }
        }
    }

    private boolean measure(UnitServer server, CountingRelay relay, Process clients) {
        NetConnection relayed = server.world.getActors(PlayerController.class).stream()
                .filter(player -> "0".equals(player.getOption("client")))
                .map(PlayerController::getNetConnection)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("The client behind the relay is not playing."));
        long handed = relayed.getStats().bytesSent();
        long onSocket = relay.bytesFromServer.get();
        Map<String, Long> cpu = cpuByThread();
        Duration clientsCpu = clients.info().totalCpuDuration().orElse(Duration.ZERO);
        List<Long> ticks = run(server, seconds);

        out.printf(
                Locale.ROOT,
                "%d of %d ticks; tick time median %.1f ms, 99th percentile %.1f ms%n",
                ticks.size(),
                30 * seconds,
                Trial.quantile(ticks, 0.5) / 1e6,
                Trial.quantile(ticks, 0.99) / 1e6);
        cpuByThread().forEach((thread, nanos) -> {
            double share = (nanos - cpu.getOrDefault(thread, 0L)) / 1e7 / seconds;
            if (share >= 0.1) {
                out.printf(Locale.ROOT, "  thread %s: %.1f%% of a core%n", thread, share);
            }
        });
        out.printf(
                Locale.ROOT,
                "  the clients' process: %.0f%% of a core%n",
                clients.info()
                                .totalCpuDuration()
                                .orElse(Duration.ZERO)
                                .minus(clientsCpu)
                                .toMillis()
                        / 10.0
                        / seconds);
        out.printf(
                Locale.ROOT,
                "to one client, per tick: bytesSent() %d, UDP payload %d%n",
                (relayed.getStats().bytesSent() - handed) / ticks.size(),
                (relay.bytesFromServer.get() - onSocket) / ticks.size());
        List<Duration> trips = server.connections().stream()
                .map(connection -> connection.getStats().roundTrip())
                .toList();
        out.printf(
                Locale.ROOT,
                "%d clients still playing; median round trip %d ms; heap in use %d MiB%n",
                playing(server),
                trips.isEmpty() ? 0 : Trial.quantile(trips, 0.5).toMillis(),
                Trial.heapInUse() >> 20);
        return playing(server) == workload.clients() && ticks.size() >= 0.95 * 30 * seconds;
    }

    private static int playing(UnitServer server) {
        return server.world.getActors(PlayerController.class).size();
    }

    private static List<Long> run(UnitServer server, int seconds) {
        List<Long> ticks = new ArrayList<>();
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        for (long due = System.nanoTime(); due < end; due = nextBeat(due)) {
            long start = System.nanoTime();
            server.tick();
            ticks.add(System.nanoTime() - start);
        }
        return ticks;
    }

    /** Waits for the next tick. One that is late by more than a whole tick is not made up for. */
    private static long nextBeat(long due) {
        long next = Math.max(due + TICK_NANOS, System.nanoTime() - TICK_NANOS);
        LockSupport.parkNanos(next - System.nanoTime());
        return next;
    }

    private static Map<String, Long> cpuByThread() {
        Map<String, Long> nanos = new TreeMap<>();
        for (ThreadInfo thread : Trial.THREADS.dumpAllThreads(false, false, 0)) {
            nanos.merge(thread.getThreadName(), Trial.THREADS.getThreadCpuTime(thread.getThreadId()), Long::sum);
        }
        return nanos;
    }

    /** The other process: adds clients a few at a time, and ticks them all until the server is gone. */
    static void play(PrintStream out, int count, String firstInvite, String invite) {
        List<NetWorld> clients = new ArrayList<>();
        long last = System.nanoTime();
        for (long due = last;
                clients.isEmpty()
                        || clients.stream()
                                .anyMatch(client -> client.getDisconnect().isEmpty());
                due = nextBeat(due)) {
            long now = System.nanoTime();
            for (NetWorld client : clients) {
                boolean wasOpen = client.getDisconnect().isEmpty();
                client.tick((now - last) / 1e9f);
                client.getDisconnect()
                        .filter(why -> wasOpen && !why.message().equals("The server closed."))
                        .ifPresent(why -> out.println(client + " closed: " + why));
            }
            last = now;
            if (clients.size() < count && connecting(clients) < MOST_CONNECTING) {
                clients.add(
                        UnitServer.connect(clients.size(), QuicClient.to(clients.isEmpty() ? firstInvite : invite)));
            }
        }
    }

    private static long connecting(List<NetWorld> clients) {
        return clients.stream()
                .filter(client -> client.getConnectionState() == ConnectionState.CONNECTING)
                .count();
    }
}
