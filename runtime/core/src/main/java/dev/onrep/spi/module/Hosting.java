package dev.onrep.spi.module;

import static java.util.Objects.requireNonNull;

import dev.onrep.NetWorld;
import dev.onrep.internal.loop.TickLoop;
import dev.onrep.internal.session.ProcessShare;
import dev.onrep.internal.world.WorldContext;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ties one room's world to its port: its name, its share of the {@link Doorway}'s limits, and its end. Any thread may use it. Games do not. */
public final class Hosting {
    private record Hosted(WorldContext context, TickLoop loop, List<WorldHooks> modules) {}

    /** The game's own function builds the world, and may wrap the transport, so the builder learns of its room this way. */
    private static final ThreadLocal<@Nullable Hosting> BUILDING = new ThreadLocal<>();

    private final String room;
    private final ProcessShare share;
    private volatile @Nullable Hosted hosted;

    /** Prepares for a room's world, which {@link #build} then makes. */
    public Hosting(Doorway doorway, String room) {
        this.room = room;
        share = new ProcessShare(doorway.limits);
    }

    /** {@return the server that a function builds, which is then this room's} */
    public NetWorld build(Supplier<NetWorld> factory) {
        BUILDING.set(this);
        try {
            NetWorld world = factory.get();
            Hosted built = hosted;
            if (built == null || built.context().front != world) {
                throw new IllegalArgumentException(
                        "The function given to open must return a server that it has built on the transport that it is given.");
            }
            return world;
        } finally {
            BUILDING.remove();
        }
    }

    /** {@return the hosting of the room that this thread is building, or null} Only the runtime asks, and only the first call gets it. */
    public static @Nullable Hosting take() {
        Hosting hosting = BUILDING.get();
        BUILDING.remove();
        return hosting;
    }

    /** {@return the room's name} */
    public String room() {
        return room;
    }

    /** {@return the world's part of the shared limits} Only the runtime asks. */
    @SuppressWarnings("exports")
    public ProcessShare share() {
        return share;
    }

    /** Only the runtime calls this, once the world has its modules. */
    @SuppressWarnings("exports")
    public void bind(WorldContext context, TickLoop loop, List<WorldHooks> modules) {
        hosted = new Hosted(context, loop, List.copyOf(modules));
    }

    /** Has the world belong to a thread that runs no game code, so that no other may touch it until its next tick. */
    public void park(Thread keeper) {
        requireNonNull(hosted).context().setTickingThread(keeper);
    }

    /** Tells the world how often it is ticked. Call it before the first tick. */
    public void setTicksPerSecond(int rate) {
        requireNonNull(hosted).loop().setTicksPerSecond(rate);
    }

    /** {@return the seats that are taken} */
    public int players() {
        return share.seats();
    }

    /** {@return whether the world has been asked to close, or has begun to} */
    public boolean isClosing() {
        Hosted built = hosted;
        return built != null && built.loop().isClosing();
    }

    /** {@return whether the world has closed and its last hook has returned} */
    public boolean hasEnded() {
        return requireNonNull(hosted).loop().hasEnded();
    }

    /**
     * Gives back the world's seats. If it has not ended, its modules let go of what they hold too, and it closes if it ever comes to the
     * end of a tick. This does not wait.
     */
    public void release() {
        share.close();
        Hosted built = hosted;
        if (built != null && !built.loop().hasEnded()) {
            built.loop().requestClose();
            abandon(built.modules());
        }
    }

    /** A module that throws must not keep the next from letting go. */
    private static void abandon(List<WorldHooks> modules) {
        if (!modules.isEmpty()) {
            try {
                modules.get(0).abandoned();
            } finally {
                abandon(modules.subList(1, modules.size()));
            }
        }
    }
}
