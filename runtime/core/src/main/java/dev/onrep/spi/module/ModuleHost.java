package dev.onrep.spi.module;

import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.internal.loop.TickLoop;
import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.world.WorldContext;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The world that a module is plugged into. Games do not use it. */
public final class ModuleHost {
    final WorldContext context;

    /** Gives what a client has received of an actor, by its id. */
    final LongFunction<@Nullable Replica> replicas;

    final Function<Level, List<String>> placedNames;

    private final TickLoop loop;
    private final BiConsumer<Class<?>, Object> services;
    private final Supplier<Vitals> vitals;

    /** Only the runtime makes one. */
    @SuppressWarnings("exports")
    public ModuleHost(
            WorldContext context,
            TickLoop loop,
            BiConsumer<Class<?>, Object> services,
            Supplier<Vitals> vitals,
            LongFunction<@Nullable Replica> replicas,
            Function<Level, List<String>> placedNames) {
        this.context = context;
        this.loop = loop;
        this.services = services;
        this.vitals = vitals;
        this.replicas = replicas;
        this.placedNames = placedNames;
    }

    /** {@return the world} */
    public NetWorld world() {
        return context.front;
    }

    /** {@return whether the calling thread ticks this world, or may yet} Any thread may ask. */
    public boolean isTickingThread() {
        return context.tickingThread() == null || context.tickingThread() == Thread.currentThread();
    }

    /** {@return whether the calling thread is inside this world's start, tick or closing} Any thread may ask. */
    public boolean isCalledFromWithin() {
        return loop.isCalledFromWithin();
    }

    /** {@return a new reader of the world's figures} */
    public Vitals vitals() {
        return vitals.get();
    }

    /** Runs something while no tick does. */
    public void betweenTicks(Runnable action) {
        loop.betweenTicks("A module", () -> {
            action.run();
            return action;
        });
    }

    /** Gives the game something through {@link NetWorld#getService}. */
    public <T> void provide(Class<T> type, T service) {
        services.accept(type, service);
    }

    /** Hands an error to the game's {@code onError}, or else to the log. It is for the ticking thread. */
    public void report(Throwable error) {
        context.faults.handOver(error, "A module has reported an error.");
    }
}
