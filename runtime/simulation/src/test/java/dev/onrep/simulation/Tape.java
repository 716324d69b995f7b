package dev.onrep.simulation;

import dev.onrep.Actor;
import dev.onrep.EndPlayReason;
import dev.onrep.GameState;
import dev.onrep.NetWorld;
import dev.onrep.WorldListener;
import dev.onrep.replay.Recorder;
import dev.onrep.replay.Replay;
import dev.onrep.spi.module.WorldHooks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** Records one world to a file and in memory. It marks each tick with its number, and takes a {@link Still} of some. */
final class Tape implements WorldHooks, WorldListener {
    private static final int TICKS_PER_STILL = 20;
    private static final int MOST_STILLS = 15;

    /** Longer than a segment in memory may be short, so that what is kept has several. */
    private static final Duration KEPT = Duration.ofSeconds(3);

    final boolean isServers;
    final Map<String, Still> stills = new HashMap<>();

    /** What was in memory at one of the stills, while recording went on. */
    Replay kept;

    int protocol;

    private final Path file;
    private final Recorder toFile;
    private final Recorder toMemory = Recorder.keeping(KEPT);
    private final SplittableRandom random;
    private final Tally tally;
    private final Set<Actor> inPlay = new HashSet<>();

    /** Whether a placed actor has ended while it did not replicate. A replay keeps that, as a client does, so no still would match. */
    private boolean hasStrandedActor;

    private NetWorld world;
    private int ticks;

    Tape(NetWorld.Builder builder, boolean isServers, SplittableRandom random, Tally tally) {
        this.isServers = isServers;
        this.random = random;
        this.tally = tally;
        try {
            file = Files.createTempFile("onrep-simulation", ".replay");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        toFile = Recorder.to(file);
        builder.with(toFile).with(toMemory).with(host -> this).listener(this);
    }

    @Override
    public void levelLoaded(NetWorld loaded) {
        world = loaded;
        hasStrandedActor = false;
        protocol = Guest.protocolOf(world);
    }

    @Override
    public void actorBeganPlay(Actor actor) {
        inPlay.add(actor);
    }

    @Override
    public void actorEndedPlay(Actor actor, EndPlayReason reason) {
        inPlay.remove(actor);
        if (isServers && actor instanceof Piece piece && piece.rules.placed && piece.rules.silent) {
            hasStrandedActor = true;
        } else if (!isServers && (reason == EndPlayReason.LEVEL_TRANSITION || reason == EndPlayReason.QUIT)) {
            // A client records the end of a level at the time of its last tick, with what it has predicted since.
            stills.remove(String.valueOf(ticks - 1));
        }
    }

    @Override
    public void tickEnded() {
        if (world == null || world.getGameState(GameState.class) == null) {
            return;
        }
        String name = String.valueOf(ticks++);
        toFile.mark(name);
        toMemory.mark(name);
        // An actor that is destroyed while the server sends is no longer listed, but ends play only in the next tick.
        if (stills.size() < MOST_STILLS
                && random.nextInt(TICKS_PER_STILL) == 0
                && !hasStrandedActor
                && inPlay.stream().noneMatch(Actor::isDestroyed)) {
            stills.put(name, isServers ? Still.ofServer(world, tally) : Still.of(world, protocol));
            kept = random.nextInt(stills.size()) == 0 ? toMemory.replay() : kept;
        }
    }

    /** A client that has crashed has left its world open. */
    void closeWorld() {
        if (world != null) {
            world.close();
        }
    }

    Replay open() {
        return Replay.open(file);
    }

    void discard() {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
