package dev.onrep.replay;

import static java.util.Objects.requireNonNull;

import dev.onrep.spi.module.ModuleHost;
import dev.onrep.spi.module.WorldHooks;
import dev.onrep.spi.module.WorldModule;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Records one world, to a file or in memory. Give it to {@link dev.onrep.NetWorld.Builder#with}.
 *
 * <p>A client records what it holds. A server or a standalone world records every replicated actor but those that are only for their owner,
 * and no field that is for the owner or has a {@code visibleIf} method. Both record multicasts. Like its world, a recorder belongs to the
 * ticking thread.
 */
public final class Recorder implements WorldModule {
    private static final Duration LONGEST_KEPT = Duration.ofHours(1);

    private final Supplier<Destination> destination;
    private final @Nullable Path path;
    private @Nullable Recording recording;

    private Recorder(Supplier<Destination> destination, @Nullable Path path) {
        this.destination = destination;
        this.path = path;
    }

    /**
     * {@return a recorder that writes a file, every 30 seconds of the game's time and when the world closes} What the file held is replaced
     * only by the first of those writes, and missing folders are made. A path that cannot be written throws {@link ReplayException} from
     * the builder. A later failure, such as a full disk, ends the recording and goes to the world's {@code onError}.
     */
    public static Recorder to(Path file) {
        requireNonNull(file);
        return new Recorder(() -> new FileDestination(file), file);
    }

    /** {@return a recorder that keeps the last seconds in memory, up to an hour, for {@link #replay}} */
    public static Recorder keeping(Duration last) {
        if (last.isNegative() || last.isZero() || last.compareTo(LONGEST_KEPT) > 0) {
            throw new IllegalArgumentException(
                    "A recorder keeps more than no time and at most an hour, and not " + last + ".");
        }
        return new Recorder(() -> new MemoryDestination(last.toNanos()), null);
    }

    /** Names the present moment, in up to 100 characters, for {@link Replay#marks}. */
    public void mark(String name) {
        if (name.length() > Format.MOST_MARK_CHARS) {
            throw new IllegalArgumentException("A mark's name has " + name.length() + " characters, over the limit of "
                    + Format.MOST_MARK_CHARS + ".");
        }
        attached("mark").mark(name);
    }

    /**
     * {@return the seconds that are kept, up to the end of the last tick} Recording goes on, and does not change the result.
     *
     * @throws IllegalStateException if this recorder writes a file, or has recorded no tick
     */
    public Replay replay() {
        if (path != null) {
            throw new IllegalStateException("This recorder writes " + path
                    + ", so use Replay.open. For the last seconds, add a Recorder.keeping(...).");
        }
        Archive archive = attached("replay").toArchive();
        if (archive == null) {
            throw new IllegalStateException(
                    "Nothing has been recorded yet. A recording starts with the first tick in a level.");
        }
        return new Replay(archive);
    }

    /** For the runtime; use {@link dev.onrep.NetWorld.Builder#with}. */
    @Override
    public WorldHooks attach(ModuleHost host) {
        if (recording != null && !recording.cameToNothing()) {
            throw new IllegalStateException(
                    "A recorder is for one world, and this one has had its own. Give each world's builder a new one.");
        }
        recording = new Recording(host, destination.get());
        return recording;
    }

    private Recording attached(String method) {
        if (recording == null) {
            throw new IllegalStateException(
                    method + " needs a world. Give this recorder to the builder's with(...) first.");
        }
        return recording;
    }
}
