package dev.onrep.simulation;

import dev.onrep.Pawn;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;

/** The simulation's actor with a predicted call. Its state depends on every call that has run, and on their order. */
@NetClass
abstract class Ticker extends Pawn {
    @ReplicatedUsing("onRepChain")
    long chain;

    @ReplicatedUsing("onRepDrift")
    @Quantized(0.5)
    float drift;

    @Replicated(condition = Condition.OWNER_ONLY)
    final List<Integer> latest = new ArrayList<>();

    @Replicated(condition = Condition.SKIP_OWNER)
    int hidden;

    /** Counts all that an owner could not have foreseen. */
    @Replicated
    int upsets;

    /** Counts the changes of owner. */
    @Replicated
    int tenure;

    int callbacks;
    int replays;
    IntConsumer onServer;

    void onRepChain() {
        callbacks++;
    }

    void onRepDrift() {
        callbacks++;
    }

    @Server(predicted = true)
    abstract void punch(int serial);

    void punch_Implementation(int serial) {
        chain = 31 * chain + serial;
        drift += 0.013f * (serial % 23);
        hidden++;
        latest.add(serial);
        latest.subList(0, Math.max(0, latest.size() - 3)).clear();
        setLocation(getLocation().x() + drift / 97, 0, 0);
        replays += isReplaying() ? 1 : 0;
        if (hasAuthority()) {
            onServer.accept(serial);
        }
    }

    List<Object> ownersState() {
        return List.of(chain, drift, List.copyOf(latest), getLocation());
    }
}
