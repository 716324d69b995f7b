package dev.onrep.replay;

import dev.onrep.Actor;
import dev.onrep.replay.Destination.StoredMark;
import dev.onrep.spi.module.ModuleHost;
import dev.onrep.spi.module.Spectator;
import dev.onrep.spi.module.WorldHooks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One world's recording, from its start until the world closes or something stops it. It hands the segments and marks to a destination. */
final class Recording implements WorldHooks {
    private final ModuleHost host;
    private final Destination destination;
    private final SegmentWriter writer = new SegmentWriter(this::nowNanos, this::store);
    private final Spectator spectator;
    private final List<StoredMark> newMarks = new ArrayList<>();

    /** The world's time at which the recording starts. Until it has, that moves along. */
    private long originNanos;

    private boolean hasStopped;
    private boolean hasReported;
    private boolean hasDroppedMark;
    private boolean isClosed;

    Recording(ModuleHost host, Destination destination) {
        this.host = host;
        this.destination = destination;
        spectator = new Spectator(host, writer);
    }

    /** Returns whether its world is gone without having been recorded, as after a failed start. */
    boolean cameToNothing() {
        return isClosed && !writer.hasBegun();
    }

    void mark(String name) {
        spectator.requireTickingThread("mark");
        if (destination.markCount() + newMarks.size() < Format.MOST_MARKS) {
            newMarks.add(new StoredMark(writer.hasBegun() ? nowNanos() : 0, name));
        } else if (!hasDroppedMark) {
            hasDroppedMark = true;
            host.report(new ReplayException(
                    "Further marks are dropped, because a replay has at most " + Format.MOST_MARKS + ".", null));
        }
    }

    @Nullable
    Archive toArchive() {
        spectator.requireTickingThread("replay");
        return ((MemoryDestination) destination).toArchive(writer.unfinished(), writer.newClasses(), newMarks);
    }

    @Override
    public void tickEnded() {
        spectator.look();
        if (writer.hasBegun()) {
            writer.endTick(destination.segmentNanos());
        } else {
            originNanos = spectator.tickedNanos();
        }
        if (writer.excess() != null || destination.failure() != null) {
            stop();
            report();
        }
    }

    @Override
    public List<String> explain(Actor actor) {
        if (hasStopped || actor.isDestroyed()) {
            return List.of();
        }
        return List.of(
                spectator.sees(actor)
                        ? "It is recorded, without any field that is for its owner or has a visibleIf method."
                        : "It is not recorded, because it does not replicate, is only for its owner, or follows an actor that is.");
    }

    @Override
    public void settle() {
        destination.settle();
    }

    @Override
    public void closed() {
        stop();
        destination.close();
        isClosed = true;
        report();
    }

    @Override
    public void abandoned() {
        destination.abandon();
    }

    private long nowNanos() {
        return spectator.tickedNanos() - originNanos;
    }

    private void store(Segment segment, List<StoredClass> newClasses) {
        destination.add(segment, newClasses, List.copyOf(newMarks));
        newMarks.clear();
    }

    private void stop() {
        if (!hasStopped) {
            hasStopped = true;
            spectator.stop();
            writer.close();
            destination.finish();
        }
    }

    private void report() {
        String excess = writer.excess();
        ReplayException failure = excess == null
                ? destination.failure()
                : new ReplayException(
                        "Recording has stopped, because " + excess
                                + ". What came before can be played, and the game goes on.",
                        null);
        if (failure != null && !hasReported) {
            hasReported = true;
            host.report(failure);
        }
    }
}
