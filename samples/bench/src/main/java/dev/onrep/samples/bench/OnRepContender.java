package dev.onrep.samples.bench;

import static java.util.Objects.requireNonNull;

import dev.onrep.NetWorld;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A server and real clients, through the public API alone. */
final class OnRepContender implements Contender {
    private static final int REMEMBERED_TICKS = 30;
    private static final int DRAIN_TICKS = 90;

    private final Workload workload;
    private final double loss;
    private List<Wires.Datagram> recording = List.of();
    private @Nullable Replay replay;
    private @Nullable UnitServer server;

    OnRepContender(Workload workload, double loss) {
        this.workload = workload;
        this.loss = loss;
    }

    @Override
    public Rehearsal rehearse(int ticks) {
        Wires wires = new Wires(loss);
        UnitServer host = new UnitServer(workload, wires.server);
        List<NetWorld> clients = IntStream.range(0, workload.clients())
                .mapToObj(i -> UnitServer.connect(i, wires.connect()))
                .toList();
        Runnable clientsTick = () -> {
            clients.forEach(client -> client.tick(Game.TICK_SECONDS));
            wires.advance();
        };
        List<float[][]> past = new ArrayList<>();
        List<Double> clientMicros = new ArrayList<>();
        for (int tick = 0; tick < ticks; tick++) {
            host.tick();
            long start = Trial.THREADS.getCurrentThreadCpuTime();
            clientsTick.run();
            clientMicros.add((Trial.THREADS.getCurrentThreadCpuTime() - start) / 1000.0 / clients.size());
            if (tick >= ticks - REMEMBERED_TICKS) {
                past.add(0, new float[][] {host.game.x.clone(), host.game.z.clone()});
            }
        }
        Rehearsal result = new Rehearsal(
                wires.sent.checksum(),
                lag(host, clients, past),
                Trial.quantile(clientMicros.subList(ticks / 2, ticks), 0.5));
        for (int tick = 0; tick < DRAIN_TICKS; tick++) {
            host.world.tick(Game.TICK_SECONDS);
            clientsTick.run();
        }
        for (int client = 0; client < clients.size(); client++) {
            host.check(client, clients.get(client));
        }
        recording = wires.recording;
        return result;
    }

    @Override
    public void start() {
        replay = new Replay(recording, workload.clients());
        server = new UnitServer(workload, replay);
    }

    @Override
    public void tick() {
        requireNonNull(server).tick();
    }

    @Override
    public Tally tally() {
        return requireNonNull(replay).tally();
    }

    /** Over the units that have just moved. One tick of it is the way down. {@code past} has x and z, newest first. */
    private String lag(UnitServer host, List<NetWorld> clients, List<float[][]> past) {
        IntSummaryStatistics ticks = new IntSummaryStatistics();
        int missing = 0;
        int inRange = 0;
        for (int client = 0; client < clients.size(); client++) {
            Map<Integer, PlainUnit> held = UnitServer.heldBy(clients.get(client));
            for (int id = 0; id < workload.units(); id++) {
                PlainUnit copy = held.get(id);
                if (host.isFor(client, id)) {
                    inRange++;
                    missing += copy == null ? 1 : 0;
                }
                if (copy != null && past.get(0)[0][id] != past.get(1)[0][id]) {
                    ticks.accept(ticksBehind(copy, past));
                }
            }
        }
        return String.format(
                Locale.ROOT,
                "mean %.2f, most %d ticks; %.1f%% not yet held",
                ticks.getAverage(),
                ticks.getMax(),
                100.0 * missing / inRange);
    }

    private static int ticksBehind(PlainUnit copy, List<float[][]> past) {
        int behind = 0;
        while (behind < past.size()
                && Math.abs(past.get(behind)[0][copy.id] - copy.x) + Math.abs(past.get(behind)[1][copy.id] - copy.z)
                        > 0.011f) {
            behind++;
        }
        return behind;
    }
}
