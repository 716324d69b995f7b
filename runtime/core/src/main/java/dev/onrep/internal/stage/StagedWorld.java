package dev.onrep.internal.stage;

import static java.util.Objects.requireNonNull;

import dev.onrep.DisconnectReason;
import dev.onrep.EndPlayReason;
import dev.onrep.NetWorld;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.loop.TickLoop;
import dev.onrep.internal.protocol.GameTime;
import dev.onrep.internal.protocol.Ticks;
import dev.onrep.internal.replica.IncompatibleException;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.WorldContext;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The clock, the level and the end of a world that a module drives. */
public final class StagedWorld {
    /**
     * A level, as the public package presents it.
     *
     * @param place builds the placed actor with a name under an id
     * @param enter makes it the world's level
     * @param loaded tells the game's listeners
     */
    public record Plan(
            List<String> placedNames,
            List<ClassLoader> loaders,
            BiFunction<String, Long, @Nullable ActorCore> place,
            Runnable enter,
            Runnable loaded) {}

    private static volatile @Nullable Function<NetWorld.Builder, StagedWorld> source;

    public final WorldContext context;

    private final Supplier<TickLoop> loop;
    private final Function<String, Supplier<@Nullable Plan>> levels;
    private LongConsumer script = nanos -> {};
    private @Nullable StagedLevel level;
    private @Nullable CloseCause failure;
    private String soughtName = "";
    private @Nullable Supplier<@Nullable Plan> search;
    private long tickedNanos;
    private double serverSeconds;

    /** @param levels starts to look for a level, and returns what gives it once it is there, or throws {@link IncompatibleException} */
    public StagedWorld(
            WorldContext context, Supplier<TickLoop> loop, Function<String, Supplier<@Nullable Plan>> levels) {
        this.context = context;
        this.loop = loop;
        this.levels = levels;
    }

    /** {@link NetWorld} calls this as it loads, because its builder has no public method for this kind of world. */
    public static void install(Function<NetWorld.Builder, StagedWorld> start) {
        source = start;
    }

    public static StagedWorld start(NetWorld.Builder builder, String label, LongConsumer script) {
        StagedWorld world = requireNonNull(source).apply(builder);
        world.context.rename(label);
        world.context.stepper.neverResimulate();
        world.script = script;
        return world;
    }

    /** Has the script show what the tick has made due. */
    public void receive() {
        long elapsed = context.clock.tickedNanos() - tickedNanos;
        tickedNanos += elapsed;
        if (failure == null) {
            script.accept(elapsed);
        }
    }

    public void step(long elapsedNanos, long lastStep) {
        if (level != null && failure == null) {
            level.applier.step(elapsedNanos, lastStep);
        }
    }

    /** {@return a level, or null while it loads} Throws {@link IncompatibleException} if the game has none of that name. */
    public @Nullable Plan find(String name) {
        if (search == null || !soughtName.equals(name)) {
            soughtName = name;
            search = levels.apply(name);
        }
        return search.get();
    }

    /** Ends the present level, and starts another with no actors. */
    public void enter(Plan plan) {
        search = null;
        level = null;
        context.lifecycle.endLevel(EndPlayReason.LEVEL_TRANSITION);
        plan.enter().run();
        level = new StagedLevel(context, plan);
    }

    public StagedLevel level() {
        return requireNonNull(level);
    }

    public double serverSeconds() {
        return serverSeconds;
    }

    /** Sets the game's time, which then stands until it is set again. */
    public void setServerSeconds(double seconds) {
        serverSeconds = seconds;
        context.serverClock.setGameTime(
                new GameTime(Ticks.next(Ticks.NEVER, context.clock.networkNanos()), seconds, 1));
    }

    /** Has the world close as its tick ends. */
    public void fail(String message) {
        failure = failure == null ? new CloseCause(DisconnectReason.INCOMPATIBLE, message) : failure;
    }

    public @Nullable CloseCause failure() {
        return failure;
    }

    /** {@return whether the game's hooks are running} */
    public boolean isBusy() {
        return loop.get().isCalledFromWithin() || context.faults.isGuarding();
    }

    /** Runs game code between two ticks as a tick would, so that it cannot close the world from under itself. */
    public void runBetweenTicks(String method, Runnable action) {
        loop.get().betweenTicks(method, () -> {
            action.run();
            return action;
        });
        context.faults.rethrowEscaped();
    }
}
