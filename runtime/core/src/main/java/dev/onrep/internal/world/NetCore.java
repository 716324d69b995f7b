package dev.onrep.internal.world;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Guard;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.world.component.ComponentSet;
import dev.onrep.spi.CallRouter;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.Rpc;
import dev.onrep.spi.SmoothedField;
import dev.onrep.wire.Encoder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The runtime's side of an actor or a component, which exists from just before that object's constructor runs. */
public abstract class NetCore implements CallRouter {
    /** Hands the core to the object's constructor, since those of the game's classes take no arguments. */
    private static final ThreadLocal<@Nullable NetCore> UNDER_CONSTRUCTION = new ThreadLocal<>();

    public final WorldContext context;

    /**
     * Ids count up on the authority, and a replica has its original's. The ids of what a client makes count down from -1, and a predicted
     * spawn takes the server's id once confirmed.
     */
    public long id;

    /** An actor's type changes with each component that is built with it. */
    public ActorType type;

    /** How many servers a client had left when it made this. */
    final int serversLeft;

    protected boolean begunPlay;
    protected boolean destroyed;
    protected boolean endedPlay;

    private @Nullable NetObject object;
    private @Nullable SmoothedFields smoothed;

    protected NetCore(WorldContext context, ActorType type, long id) {
        this.context = context;
        this.type = type;
        this.id = id;
        serversLeft = context.actors.serversLeft();
    }

    public static NetCore of(Object object) {
        CallRouter router = CallRouter.of((NetObject) object);
        return router instanceof NetCore own ? own : ((ComponentSet) router).coreOf(object);
    }

    /** {@return this actor, or this component's} */
    public abstract ActorCore actorCore();

    /**
     * {@return the core whose layout has this object's fields and calls} That is the actor for a built component, and otherwise this core.
     */
    public NetCore carrier() {
        return this;
    }

    /** {@return the router for the object to hold, through which {@link #of} finds this core} */
    public CallRouter router() {
        return this;
    }

    /** {@return the fields that the object's own classes declare, as the {@link #carrier} numbers them} */
    public List<Field> ownFields() {
        return type.layout.fields().subList(BuiltIn.COUNT, type.base.layout.fieldCount());
    }

    /** Returns one of the object's remote methods, as the {@link #carrier} numbers it. */
    protected RemoteMethod method(Rpc rpc) {
        return type.layout.method(rpc);
    }

    public abstract boolean isReplica();

    public abstract GameHooks hooks();

    final void construct() {
        UNDER_CONSTRUCTION.set(this);
        try {
            keep(type.instantiate());
        } finally {
            UNDER_CONSTRUCTION.remove();
        }
    }

    protected void keep(NetObject made) {
        object = made;
    }

    /**
     * {@return the core for the object that is being constructed} If the game has used {@code new}, this throws with {@code advice} as the
     * message.
     */
    public static NetCore claim(boolean isActor, String advice) {
        NetCore core = UNDER_CONSTRUCTION.get();
        if (core == null || core instanceof ActorCore != isActor) {
            throw new IllegalStateException(advice);
        }
        UNDER_CONSTRUCTION.remove();
        return core;
    }

    @Override
    public final void route(NetObject self, Rpc rpc, Consumer<Encoder> arguments) {
        context.router.route(self, rpc, arguments);
    }

    @Override
    public final CompletableFuture<?> ask(NetObject self, Rpc rpc, Consumer<Encoder> arguments) {
        return context.router.ask(self, rpc, arguments);
    }

    @Override
    public final @Nullable Object drawn(NetObject self, SmoothedField field) {
        requireLive("A @Smoothed method");
        return carrier().smoothedFields().drawn(field, builtAt());
    }

    @Override
    public final @Nullable Object rewound(NetObject self, SmoothedField field, double seconds) {
        requireLive("A @Smoothed method");
        return carrier().smoothedFields().rewound(field, builtAt(), seconds);
    }

    /** {@return a component's position among those that are built with its actor, or -1} */
    public int builtAt() {
        return -1;
    }

    /** {@return what implements the smoothed methods of this carrier} */
    public final SmoothedFields smoothedFields() {
        // A placed actor's set-up may draw a field, and then build a component that has another.
        smoothed = smoothed == null || !smoothed.isFor(layout()) ? new SmoothedFields(this) : smoothed;
        return smoothed;
    }

    /** Notes that the server has compared the fields for its clients in this tick. */
    public final void noteSampled() {
        if (smoothed != null) {
            smoothed.sampled = true;
        }
    }

    /** Notes that a prediction has written to a field, which is then drawn at once. */
    public final void notePredicted(Field field) {
        if (smoothed != null) {
            smoothed.notePredicted(field);
        }
    }

    /** Drops the past of the smoothed fields, so that they are drawn as they are until further states come. */
    public final void forgetSmoothedFields() {
        smoothed = null;
    }

    /** {@return whether this object has a {@code preReplication} hook, which has now run} */
    public final boolean preReplicate() {
        boolean runs = type.hasPreReplication && !endedPlay;
        if (runs) {
            context.faults.guard(() -> hooks().preReplication(this));
        }
        return runs;
    }

    /** Has the smoothed fields drawn from the server's states again. */
    final void forgetPredictedFields() {
        if (smoothed != null) {
            smoothed.forgetPredicted();
        }
    }

    public final ClassLayout layout() {
        return type.layout;
    }

    public final NetObject object() {
        return requireNonNull(constructed());
    }

    /** {@return the object, or null while its constructor runs} */
    public @Nullable NetObject constructed() {
        return object;
    }

    public final boolean isDestroyed() {
        return destroyed || actorCore().destroyed;
    }

    public final boolean hasBegunPlay() {
        return begunPlay;
    }

    public final boolean hasEndedPlay() {
        return endedPlay;
    }

    public final void requireConstructed(String method) {
        NetCore unfinished = constructed() == null ? this : actorCore();
        if (unfinished.constructed() == null) {
            throw new IllegalStateException(method + " cannot be used in the constructor of "
                    + unfinished.type.simpleName() + ", which runs alike on every side. Use it in beginPlay.");
        }
    }

    public final void requireLive(String method) {
        context.requireTickingThread(method);
        requireConstructed(method);
    }

    /**
     * Calls a {@code visibleIf} method, and counts an exception as false. After {@code endPlay} exceptions are expected, and not reported.
     */
    public final boolean askVisibleIf(Guard.Call<Boolean> method) {
        return endedPlay ? Guard.attempt(method, error -> false) : context.faults.guard(method, false);
    }

    /** {@return the RPCs that its own class declares, as its carrier numbers them} */
    public final List<RemoteMethod> ownMethods() {
        return type.layout.methods().stream().map(each -> method(each.rpc())).collect(toFixedList());
    }
}
