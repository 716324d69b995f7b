package dev.onrep;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.server.RemoteClient;
import dev.onrep.internal.server.ReplicationSettings;
import dev.onrep.internal.server.ServerActor;
import dev.onrep.internal.server.Verdict;
import dev.onrep.internal.state.Audience;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The runtime's side of one actor, which exists from just before the actor's constructor runs. */
final class ActorCore {
    /** Hands the core to the constructor of {@link Actor}, whose subclasses' constructors take no arguments. */
    private static final ThreadLocal<@Nullable ActorCore> UNDER_CONSTRUCTION = new ThreadLocal<>();

    final WorldCore world;
    final ActorType type;

    /** Counts up on the authority, and is the same for each replica. Actors that a client spawns count down from -1. */
    final long id;

    final ReplicationSettings settings = new ReplicationSettings();
    final Ownership ownership = new Ownership(this);
    final Movement movement = new Movement(this);

    /** On a server with a network, where to report what happens. */
    @Nullable
    ServerActor record;

    /** On a client, what the server says that this client is to the actor. */
    Audience audience = Audience.OTHER;

    /** What its override of relevancy said for each controller just before it ended play. */
    @Nullable
    Map<ActorCore, Verdict> lastVerdicts;

    /** Until it owns an actor or is owned, a move need not look at its ownership. */
    boolean hasHadKin;

    boolean isReplica;
    boolean builtByClients;
    boolean ready;
    boolean begunPlay;
    boolean destroyed;
    boolean endedPlay;

    private final @Nullable String placedName;
    private @Nullable Actor actor;

    ActorCore(WorldCore world, ActorType type, long id, @Nullable String placedName) {
        this.world = world;
        this.type = type;
        this.id = id;
        this.placedName = placedName;
        // A predicted move can be corrected only if the transform comes back.
        movement.replicated = type.layout.predicts();
    }

    void construct() {
        UNDER_CONSTRUCTION.set(this);
        try {
            actor = type.instantiate();
        } finally {
            UNDER_CONSTRUCTION.remove();
        }
    }

    static ActorCore claim() {
        ActorCore core = UNDER_CONSTRUCTION.get();
        if (core == null) {
            throw new IllegalStateException(
                    "An actor cannot be made with new. Use world.spawn(YourActor.class), or place it in a Level.");
        }
        UNDER_CONSTRUCTION.remove();
        return core;
    }

    Actor actor() {
        return requireNonNull(actor);
    }

    /** The actor, or null while its constructor runs. */
    @Nullable
    Actor constructed() {
        return actor;
    }

    void requireConstructed(String method) {
        if (actor == null) {
            throw new IllegalStateException(method + " cannot be used in the constructor of " + type.simpleName()
                    + ", which runs alike on every side. Use it in beginPlay.");
        }
    }

    void requireLive(String method) {
        world.lifecycle.requireTickingThread(method);
        requireConstructed(method);
    }

    void requireServer(String method) {
        requireLive(method);
        world.requireAuthority(method);
    }

    void requireUsableIn(WorldCore other, String purpose) {
        if (world != other) {
            throw new IllegalArgumentException(
                    this + " cannot " + purpose + ", because it belongs to " + world + ", not " + other + ".");
        } else if (destroyed) {
            throw new IllegalArgumentException(this + " cannot " + purpose + ", because it is destroyed.");
        }
    }

    /** Returns the settings for a setter to change. */
    ReplicationSettings change(String setter) {
        world.lifecycle.requireTickingThread(setter);
        ownership.settingsChanged();
        return settings;
    }

    void setLocation(String method, float x, float y, float z) {
        requireTransform(method, x, y, z);
        movement.setLocation(x, y, z);
        transformChanged();
        if (hasHadKin) {
            ownership.moved();
        } else if (record != null) {
            record.anchorMoved(movement);
        }
    }

    void setRotation(float pitch, float yaw, float roll) {
        requireTransform("setRotation", pitch, yaw, roll);
        movement.setRotation(pitch, yaw, roll);
        transformChanged();
    }

    private void requireTransform(String method, float first, float second, float third) {
        world.lifecycle.requireTickingThread(method);
        if (!Float.isFinite(first) || !Float.isFinite(second) || !Float.isFinite(third)) {
            throw new IllegalArgumentException(method + " on " + this + " needs finite numbers, but got " + first + ", "
                    + second + ", " + third + ".");
        }
    }

    private void transformChanged() {
        if (record != null) {
            record.transformChanged();
        }
    }

    void flush() {
        if (record != null) {
            record.force();
        }
        world.serverCallbacks.wake(this);
    }

    /** On a server, the client at the top of the owner chain. */
    @Nullable
    RemoteClient owningClient() {
        PlayerController controller = ownership.player();
        return controller == null || controller.player == null ? null : controller.player.client;
    }

    /** On a server, whether this is a remote player's controller or the pawn that it possesses. */
    boolean isAutonomous() {
        return owningClient() != null && actor().drivenBy() == ownership.player();
    }

    boolean hasLocalOwner() {
        requireConstructed("hasLocalNetOwner");
        if (world.isClient()) {
            return audience != Audience.OTHER;
        }
        PlayerController controller = ownership.player();
        return controller != null && controller.player != null && controller.player.client == null;
    }

    NetRole localRole(String method) {
        requireConstructed(method);
        if (!isReplica) {
            return NetRole.AUTHORITY;
        }
        return audience == Audience.AUTONOMOUS ? NetRole.AUTONOMOUS_PROXY : NetRole.SIMULATED_PROXY;
    }

    NetRole remoteRole() {
        requireConstructed("getRemoteRole");
        if (isReplica) {
            return NetRole.AUTHORITY;
        } else if (world.isClient() || !settings.replicates) {
            return NetRole.NONE;
        }
        return isAutonomous() ? NetRole.AUTONOMOUS_PROXY : NetRole.SIMULATED_PROXY;
    }

    @Override
    public String toString() {
        if (placedName != null) {
            return placedName;
        }
        return type.simpleName() + (id < 0 ? "_local" + -id : "_" + id);
    }
}
