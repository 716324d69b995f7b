package dev.onrep.spi.module;

import dev.onrep.NetWorld;
import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.platform.Log;
import dev.onrep.internal.replica.IncompatibleException;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.stage.StagedWorld;
import dev.onrep.internal.world.ActorTypes;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.MalformedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A client's world without a player, a connection or a real clock, which shows what a module tells it. Games do not use it.
 *
 * <p>A module describes one frame at a time, openings first and removals last, and then has it {@linkplain #show shown}. Members are numbered
 * as in the {@link ReplicatedClass} that opening returns. What does not fit throws {@link MalformedException}.
 */
public final class Stage {
    private final StagedWorld staged;
    private final Map<ClassLayout, ReplicatedClass> classes = new HashMap<>();

    /** Starts a world with no level. Each of its ticks begins by giving its length in nanoseconds to the script. */
    public Stage(NetWorld.Builder builder, String label, LongConsumer script) {
        staged = StagedWorld.start(builder, label, script);
    }

    /** {@return the world} */
    public NetWorld world() {
        return staged.context.front;
    }

    /** {@return false while the level loads, so call it again} It ends the present level, and starts one with no actors. */
    public boolean enter(String level) {
        StagedWorld.Plan plan;
        try {
            plan = staged.find(level);
        } catch (IncompatibleException e) {
            throw new MalformedException(String.valueOf(e.getMessage()));
        }
        if (plan != null) {
            staged.enter(plan);
        }
        return plan != null;
    }

    /** {@return the names of the actors that the level places, in their order} */
    public List<String> placedNames() {
        return staged.level().plan.placedNames();
    }

    /** {@return the loaders of the level's classes} */
    public List<ClassLoader> classLoaders() {
        return staged.level().plan.loaders();
    }

    /** {@return whether the level has begun play} */
    public boolean hasBegunPlay() {
        return staged.context.lifecycle.hasBegun();
    }

    /** Builds one of the level's placed actors under an id. */
    public void place(String name, long id) {
        staged.level().place(name, id);
    }

    /** {@return why a class of actors or components cannot be used, or null if it can} */
    public static @Nullable String problemWith(Class<? extends NetObject> type) {
        Throwable error = Guard.attempt(() -> ActorTypes.of(type));
        return error == null ? null : Faults.describe(error);
    }

    /** {@return the class of the placed actor with an id, or else of a new actor, or null if there is neither} */
    public @Nullable ReplicatedClass open(
            long id, @Nullable Class<? extends NetObject> type, @Nullable String placedName) {
        return describe(staged.level().open(id, type, placedName), true);
    }

    /** {@return the class of a new component of an open actor, or null if its constructor threw} */
    public @Nullable ReplicatedClass add(long actorId, long id, Class<? extends NetObject> type) {
        return describe(staged.level().add(actorId, id, type), false);
    }

    private @Nullable ReplicatedClass describe(@Nullable ClassLayout layout, boolean isActor) {
        return layout == null ? null : classes.computeIfAbsent(layout, key -> new ReplicatedClass(key, isActor, true));
    }

    /** {@return each field's value as the object has it now, or null for one that cannot be encoded} */
    public IntFunction<@Nullable Bits> liveValues(long id) {
        return staged.level().liveValues(id);
    }

    /** Gives a primitive field a packed value that is within its bounds. */
    public void setNumber(long id, int field, long packed) {
        staged.level().setNumber(id, field, packed);
    }

    /** Gives a field a value, as its type encodes it. */
    public void setValue(long id, int field, Bits value) {
        staged.level().setValue(id, field, value);
    }

    /** Edits a collection that has a value. */
    public void edit(long id, int field, List<CollectionEdit> edits) {
        staged.level()
                .edit(id, field, edits.stream().map(CollectionEdit::toEdit).collect(Collectors.toList()));
    }

    /** Has a multicast run after the frame's callbacks. */
    public void multicast(long id, int method, Bits arguments) {
        staged.level().call(id, method, arguments);
    }

    /** Removes an actor with its components, or an added component. */
    public void remove(long id, boolean destroyed) {
        staged.level().remove(id, destroyed);
    }

    /** Has an open actor or component drawn at once as this frame has it, without smoothing. */
    public void jump(long id) {
        staged.level().jump(id);
    }

    /** Has an open actor come to rest. */
    public void rest(long id) {
        staged.level().rest(id);
    }

    /** Has the world list some actors and added components in an order, as if they had been made so. */
    public void order(List<Long> ids) {
        staged.level().order(ids);
    }

    /** Shows the frame to the game, as one that was due some nanoseconds ago. */
    public void show(long lateNanos) {
        staged.level().show(lateNanos);
    }

    /** Puts back what the game has written to its replicas. Call this once in each tick. */
    public void undoOwnWrites() {
        staged.level().undoOwnWrites();
    }

    /** Sets what {@code getServerWorldTimeSeconds} returns. */
    public void setServerSeconds(double seconds) {
        staged.setServerSeconds(seconds);
    }

    /** {@return an encoder with the world's limits} */
    public Encoder newEncoder() {
        return new Encoder(staged.context.actors, staged.context.limits.nesting(), staged.context.limits.stateBytes());
    }

    /** Logs a warning. */
    public void warn(String line) {
        staged.context.faults.log(Log.WARNING, line);
    }

    /** {@return text with each character that could steer a terminal or forge a log line replaced} */
    public static String printable(String text) {
        return Faults.printable(text);
    }

    /** Has the world close as incompatible when a tick next ends. */
    public void fail(String message) {
        staged.fail(message);
    }

    /** {@return whether the game's hooks are running, so that no frame can be shown now} Only the ticking thread may ask. */
    public boolean isBusy(String method) {
        staged.context.requireTickingThread(method);
        return staged.isBusy();
    }

    /** Runs something that shows frames between two ticks. */
    public void runBetweenTicks(String method, Runnable action) {
        staged.runBetweenTicks(method, action);
    }
}
