package dev.onrep.fuzz;

import dev.onrep.NetFault;
import java.util.List;

/** One connection's bytes into a server that also has an honest client. */
final class ServerTarget implements Target {
    final Recording recording;
    private final Layer layer;

    ServerTarget(Layer layer) {
        this.layer = layer;
        recording = Recording.ofClient(layer);
    }

    @Override
    public List<byte[]> seeds() {
        return recording.seeds();
    }

    @Override
    public Runnable prepare(byte[] input) {
        return prepare(Script.parse(input), new Venue());
    }

    Runnable prepare(Script script, Venue venue) {
        Driver driver = new Driver(layer.attach(venue.open(), true, step -> {}), venue::tick);
        driver.play(recording.first(script.recordedTicks()));
        return () -> {
            driver.play(script.steps());
            driver.advance(Game.TICK_SECONDS);
            venue.checkBystander();
            // A server counts what a decoder throws as a refused call, so it does not reach onError.
            for (NetFault fault : venue.server.getFaults()) {
                if (fault.cause().contains(" threw ")
                        && !fault.cause().contains(" threw " + IllegalArgumentException.class.getName())) {
                    throw new AssertionError("A decoder failed: " + fault);
                }
            }
            venue.server.close();
        };
    }
}
