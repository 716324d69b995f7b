package dev.onrep.quic;

import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.quic.SoakVisit.Ending;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Runs a server on loopback for a given number of seconds while clients come and go, and fails if anything grows.
 *
 * <p>One client stays throughout. The others all leave at the end of each round, so that samples are comparable.
 */
final class Soak {
    private static final List<Ending> ENDINGS = List.of(Ending.values());
    private static final int SEATS = 7;
    private static final int LEAST_SECONDS = 20;
    private static final int MOST_SECONDS_PER_VISIT = 3;
    private static final int EMPTYING_SECONDS = 40;
    private static final long TICK_MILLIS = 50;

    private final QuicServer socket = QuicServer.bind(new InetSocketAddress(Loopback.ADDRESS, 0));
    private final NetWorld server = builder().dedicatedServer(socket);
    private final SoakVisit resident = new SoakVisit(socket, Ending.CLOSE, Float.POSITIVE_INFINITY);
    private final List<SoakVisit> visits = new ArrayList<>();
    private final Map<Ending, Integer> asPlanned = new EnumMap<>(Ending.class);
    private final List<String> faults = new ArrayList<>();
    private final Random random = new Random(1);
    private final long startNanos = System.nanoTime();
    private double lastTick;
    private int started;

    private Soak() throws IOException {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length != 1 || !args[0].matches("[0-9]{1,7}") || Integer.parseInt(args[0]) < LEAST_SECONDS) {
            System.err.println("Give the duration in seconds, at least " + LEAST_SECONDS + ".");
            System.exit(2);
        }
        SoakAlarms alarms = SoakAlarms.install();
        List<String> faults = new Soak().run(Integer.parseInt(args[0]));
        int errors = alarms.count();
        if (errors > 0) {
            faults.add(errors + " leaks or errors were logged");
        }
        if (!alarms.noticesALeak()) {
            faults.add("the leak detector missed a deliberate leak");
        }
        System.out.println(faults.isEmpty() ? "PASSED" : "FAILED: " + String.join("; ", faults));
        System.exit(faults.isEmpty() ? 0 : 1);
    }

    static NetWorld.Builder builder() {
        return NetWorld.builder().level(SoakGame.LEVEL).timeout(Duration.ofSeconds(4));
    }

    private List<String> run(int seconds) throws IOException, InterruptedException {
        int rounds = Math.max(4, Math.min(32, seconds / 30));
        List<SoakSample> samples = new ArrayList<>();
        try (server;
                resident) {
            for (int round = 1; round <= rounds && faults.isEmpty(); round++) {
                churnUntil((double) seconds * round / rounds);
                empty();
                samples.add(SoakSample.take());
                System.out.printf("%5.0f s, %d visits: %s%n", now(), started, samples.get(round - 1));
            }
        } finally {
            visits.forEach(SoakVisit::close);
        }
        if (faults.isEmpty()) {
            faults.addAll(SoakSample.growth(samples));
        }
        int good = asPlanned.values().stream().mapToInt(Integer::intValue).sum();
        System.out.println(good + " of " + started + " visits went as planned: " + asPlanned);
        if (good < 0.98 * started || good < seconds / MOST_SECONDS_PER_VISIT) {
            faults.add("too few visits went as planned");
        }
        return faults;
    }

    private void churnUntil(double end) throws IOException, InterruptedException {
        do {
            while (visits.size() < SEATS) {
                Ending ending = ENDINGS.get(started++ % ENDINGS.size());
                visits.add(new SoakVisit(socket, ending, random.nextFloat(2, 5)));
            }
            tick();
        } while (now() < end);
    }

    private void empty() throws InterruptedException {
        double deadline = now() + EMPTYING_SECONDS;
        while ((!visits.isEmpty() || players() > 1) && now() < deadline) {
            tick();
        }
        // Time for the last connections to linger and end.
        for (int i = 0; i < 10; i++) {
            tick();
        }
        if (!visits.isEmpty() || players() != 1 || resident.isOver()) {
            faults.add("the server has " + players() + " players instead of only the one that stays: " + resident);
        }
    }

    private void tick() throws InterruptedException {
        Thread.sleep(TICK_MILLIS);
        double time = now();
        float seconds = (float) (time - lastTick);
        lastTick = time;
        server.tick(seconds);
        resident.tick(seconds);
        for (SoakVisit visit : List.copyOf(visits)) {
            visit.tick(seconds);
            if (visit.isOver()) {
                end(visit);
            }
        }
    }

    private void end(SoakVisit visit) {
        if (visit.wentAsPlanned()) {
            asPlanned.merge(visit.ending, 1, Integer::sum);
        } else {
            System.out.println("Not as planned: " + visit);
        }
        visit.close();
        visits.remove(visit);
    }

    private int players() {
        return server.getActors(PlayerController.class).size();
    }

    private double now() {
        return (System.nanoTime() - startNanos) / 1e9;
    }
}
