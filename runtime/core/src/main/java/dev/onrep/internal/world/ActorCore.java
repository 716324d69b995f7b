package dev.onrep.internal.world;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.server.ReplicationSettings;
import dev.onrep.internal.server.Verdict;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.state.Audience;
import dev.onrep.spi.CallRouter;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.Rpc;
import dev.onrep.wire.Encoder;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runtime's side of one actor, which exists from just before the actor's constructor runs. */
public final class ActorCore implements CallRouter {
    /** The classes that the runtime has rules for. */
    public enum Kind {
        OTHER,
        GAME_MODE,
        GAME_STATE,
        PLAYER_CONTROLLER,
        PLAYER_STATE
    }

    /** Hands the core to the constructor of an actor, whose subclasses' constructors take no arguments. */
    private static final ThreadLocal<@Nullable ActorCore> UNDER_CONSTRUCTION = new ThreadLocal<>();

    public final WorldContext context;
    public final ActorType type;

    /** Counts up on the authority, and is the same for each replica. Actors that a client spawns count down from -1. */
    public final long id;

    public final Movement movement;
    public final ReplicationSettings settings = new ReplicationSettings();
    public final Ownership ownership = new Ownership(this);

    Kind kind = Kind.OTHER;

    /** On a server with a network, where to report what happens. */
    @Nullable
    TrackedActor record;

    /** On a client, what the server says that this client is to the actor. */
    Audience audience = Audience.OTHER;

    /** What its override of relevancy said for each controller just before it ended play. */
    @Nullable
    Map<ActorCore, Verdict> lastVerdicts;

    /** For a player's controller, the view target that the game has set. */
    @Nullable
    ActorCore viewTarget;

    boolean isReplica;
    boolean builtByClients;
    boolean ready;
    boolean begunPlay;
    boolean destroyed;
    boolean endedPlay;

    private final @Nullable String placedName;
    private @Nullable NetObject actor;
    private @Nullable Seat seat;

    ActorCore(WorldContext context, ActorType type, long id, @Nullable String placedName) {
        this.context = context;
        this.type = type;
        this.id = id;
        this.placedName = placedName;
        movement = new Movement(this, context);
        // A predicted move can be corrected only if the transform comes back.
        movement.setReplicated(type.layout.predicts());
    }

    public static ActorCore of(Object actor) {
        return (ActorCore) CallRouter.of((NetObject) actor);
    }

    void construct() {
        UNDER_CONSTRUCTION.set(this);
        try {
            actor = type.instantiate();
        } finally {
            UNDER_CONSTRUCTION.remove();
        }
    }

    public static ActorCore claim() {
        ActorCore core = UNDER_CONSTRUCTION.get();
        if (core == null) {
            throw new IllegalStateException(
                    "An actor cannot be made with new. Use world.spawn(YourActor.class), or place it in a Level.");
        }

        UNDER_CONSTRUCTION.remove();
        return core;
    }

    public void setKind(Kind declared) {
        kind = declared;
    }

    @Override
    public void route(NetObject self, Rpc rpc, Consumer<Encoder> arguments) {
        context.router.route(self, rpc, arguments);
    }

    public NetObject actor() {
        return requireNonNull(actor);
    }

    /** {@return the actor, or null while its constructor runs} */
    public @Nullable NetObject constructed() {
        return actor;
    }

    /** {@return on the authority, the player whose controller this is or was} */
    public @Nullable Seat seat() {
        return seat;
    }

    public void setSeat(Seat player) {
        seat = player;
        ownership.settingsChanged();
    }

    public void setViewTarget(@Nullable ActorCore target) {
        Stream.of(viewTarget, target).filter(Objects::nonNull).forEach(each -> each.ownership.viewersChanged());
        viewTarget = target;
    }

    public @Nullable TrackedActor record() {
        return record;
    }

    public Audience audience() {
        return audience;
    }

    public boolean isReplica() {
        return isReplica;
    }

    public boolean isBuiltByClients() {
        return builtByClients;
    }

    /** {@return whether it has been set up, and so may begin play} */
    public boolean isReady() {
        return ready;
    }

    public boolean isDestroyed() {
        return destroyed;
    }

    public boolean hasEndedPlay() {
        return endedPlay;
    }

    public void requireConstructed(String method) {
        if (actor == null) {
            throw new IllegalStateException(method + " cannot be used in the constructor of " + type.simpleName()
                    + ", which runs alike on every side. Use it in beginPlay.");
        }
    }

    public void requireLive(String method) {
        context.requireTickingThread(method);
        requireConstructed(method);
    }

    public void requireServer(String method) {
        requireLive(method);
        context.requireAuthority(method);
    }

    public void requireUsableIn(WorldContext other, String purpose) {
        if (context != other) {
            throw new IllegalArgumentException(
                    this + " cannot " + purpose + ", because it belongs to " + context + ", not " + other + ".");
        } else if (destroyed) {
            throw new IllegalArgumentException(this + " cannot " + purpose + ", because it is destroyed.");
        }
    }

    /** {@return the settings, for a setter to change} */
    public ReplicationSettings change(String setter) {
        context.requireTickingThread(setter);
        ownership.settingsChanged();
        return settings;
    }

    public void flush() {
        if (record != null) {
            record.force();
            ownership.reconsiderFollowers();
        }
        context.onFlush.accept(this);
    }

    @Override
    public String toString() {
        return placedName != null ? placedName : type.simpleName() + (id < 0 ? "_local" + -id : "_" + id);
    }
}
