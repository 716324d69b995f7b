package dev.onrep.simulation;

import dev.onrep.Level;
import dev.onrep.NetWorld;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** One seed's run: a random history over a bad network, then a calm in which all must converge. */
final class Simulation {
    static final int TICKS_PER_SECOND = 30;

    /** The tick stamp wraps this long after a server starts. */
    private static final int WRAP_TICK = 3 * TICKS_PER_SECOND + 1;

    private static final int MOST_CALM_TICKS = 120 * TICKS_PER_SECOND;

    /** Convergence must last for longer than the server may take to notice anything. */
    private static final int STEADY_TICKS = 20;

    final Chronicle chronicle = new Chronicle();
    final List<Guest> guests = new ArrayList<>();
    final Tally tally;
    final Ledger ledger;
    final ServerWitness witness;
    final Network network;
    final NetWorld server;
    final Workshop workshop;
    /** Whether the server keeps seats, transports are cut, and logins, loading and results take time. */
    final boolean isLive;

    final Services services;

    private final long seed;
    private final SplittableRandom random;
    private final ServerScript serverScript;
    private final ClientScript clientScript;
    private final Predictions predictions;
    private final Crowd crowd;
    private final Tempo tempo;
    private final Errands errands;
    private final Archery archery;

    private Simulation(long seed, Tally tally) {
        this.seed = seed;
        this.tally = tally;
        random = new SplittableRandom(seed);
        boolean uneven = seed % 3 == 0;
        chronicle.slack = uneven ? Tempo.TICKS_LOST_TO_A_PAUSE : 0;
        tempo = new Tempo(this, new SplittableRandom(seed << 20), uneven);
        isLive = seed % 5 > 2;
        services = new Services(chronicle, new SplittableRandom(seed << 35), isLive);
        errands = new Errands(this, new SplittableRandom(seed << 40));
        archery = new Archery(this, new SplittableRandom(seed << 45));
        ledger = new Ledger(chronicle, tally);
        witness = new ServerWitness(chronicle, ledger, tally);
        network = new Network(chronicle, random.split(), tally, isLive);
        NetWorld.Builder builder = builder(witness)
                .level(level("level0"))
                .levels(this::level)
                .listener(chronicle)
                .reconnectWindow(Duration.ofSeconds(isLive ? 60 : 0));
        if (random.nextInt(3) == 0) {
            builder.maxBytesPerSecond(2000 + random.nextInt(8000));
        }
        server =
                random.nextInt(4) == 0 ? builder.listenServer(network.server) : builder.dedicatedServer(network.server);
        serverScript = new ServerScript(this, random.split(), seed % 8 == 3);
        clientScript = new ClientScript(this, random.split());
        predictions = new Predictions(this, new SplittableRandom(~seed));
        workshop = new Workshop(this, new SplittableRandom(seed << 30));
        crowd = switch ((int) (seed % 4)) {
            case 1 -> new Crowd(this, new SplittableRandom(-seed), Mote.class, 40, Tally.Event.MOTES_ADVANCED);
            case 2 -> new Crowd(this, new SplittableRandom(-seed), Archive.class, 2, Tally.Event.ARCHIVES_ADVANCED);
            default ->
                new Crowd(
                        this,
                        new SplittableRandom(-seed),
                        Curio.class,
                        seed % 8 == 4 ? 3 : 0,
                        Tally.Event.CURIOS_ADVANCED);
        };
    }

    /** Returns a digest of all that was sent, or throws an error that names the seed and the tick. */
    static long run(long seed, Tally tally) {
        Simulation simulation = new Simulation(seed, tally);
        try {
            simulation.play();
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("Seed " + seed + ", tick " + simulation.chronicle.now + ": " + e.getMessage(), e);
        }
        return simulation.network.digest.getValue();
    }

    Level level(String name) {
        return Arena.level(seed, name);
    }

    NetWorld.Builder builder(Witness observer) {
        return NetWorld.builder()
                .service(Services.class, services)
                .service(Witness.class, observer)
                .service(Chronicle.class, chronicle)
                .service(Tally.class, tally)
                .onError(ledger::onError);
    }

    private void play() {
        network.server.onFlush = () -> {
            chronicle.record(server);
            serverScript.announceCalls();
        };

        int length = random.nextInt(10) == 0 ? 450 : 150 + random.nextInt(100);
        for (int i = 0; i < length; i++) {
            step(true);
        }
        for (int left = random.nextInt(20); left > 0; left--) {
            step(false);
        }
        network.healed = true;
        converge();
        witness.tallyFaults();
        guests.forEach(Guest::tallyConverged);
        network.server.onFlush = () -> {};
        guests.forEach(guest -> guest.world.close());
        clientScript.leavers.forEach(Leaver::close);
        server.close();
        Violation incomplete = errands.unsettled(true);
        if (incomplete != null) {
            throw incomplete;
        }
    }

    private void converge() {
        int deadline = chronicle.now + MOST_CALM_TICKS;
        for (int steady = 0; steady < STEADY_TICKS; ) {
            step(false);
            Violation unsettled = witness.unsettled(server, guests);
            unsettled = unsettled == null ? errands.unsettled(false) : unsettled;
            for (int i = 0; unsettled == null && i < guests.size(); i++) {
                unsettled = guests.get(i).unsettled(server);
                unsettled = unsettled == null ? predictions.unsettled(guests.get(i)) : unsettled;
                unsettled = unsettled == null ? crowd.unsettled(guests.get(i)) : unsettled;
                unsettled = unsettled == null ? workshop.unsettled(guests.get(i)) : unsettled;
                unsettled = unsettled == null ? archery.unsettled(guests.get(i)) : unsettled;
            }
            if (unsettled != null && chronicle.now > deadline) {
                throw unsettled;
            }
            steady = unsettled == null ? steady + 1 : 0;
        }
    }

    private void step(boolean acting) {
        chronicle.now++;
        if (acting) {
            tempo.act();
            clientScript.act();
        }
        if (acting && !tempo.isStalled()) {
            serverScript.act();
            crowd.act();
            if (isLive) {
                errands.act();
            }
            if (seed % 4 == 0) {
                predictions.act();
            } else if (seed % 4 == 3) {
                workshop.act();
            } else if (seed % 8 == 1) {
                archery.act();
            }
        }
        services.tick();
        tempo.tick();
        clientScript.leavers.removeIf(leaver -> !leaver.tick());
        guests.removeIf(guest -> !predictions.tick(guest));
        guests.forEach(crowd::check);
        guests.forEach(workshop::check);
        guests.forEach(archery::check);
        errands.check();
        ledger.checkErrorsReported();
        tally.add(Tally.Event.TICKS);
        tally.add(Tally.Event.TICK_STAMP_WRAPS, chronicle.now == WRAP_TICK ? 1 : 0);
    }
}
