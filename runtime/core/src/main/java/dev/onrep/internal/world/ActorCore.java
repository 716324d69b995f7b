package dev.onrep.internal.world;

import static dev.onrep.internal.platform.Platform.toFixedList;

import dev.onrep.internal.schema.Audience;
import dev.onrep.internal.world.component.ComponentSet;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runtime's side of one actor. */
public final class ActorCore extends NetCore {
    /** The classes that the runtime has rules for. */
    public enum Kind {
        OTHER,
        GAME_MODE,
        GAME_STATE,
        PLAYER_CONTROLLER,
        /** A controller without a player. */
        BOT,
        PLAYER_STATE
    }

    public final Movement movement;
    public final ReplicationSettings settings = new ReplicationSettings();
    public final Ownership ownership = new Ownership(this);

    Kind kind = Kind.OTHER;

    /** Null until the actor has a component. */
    public @Nullable ComponentSet components;

    /** Null unless the actor takes part in fixed steps. */
    @Nullable
    Stepping stepping;

    /** On a client, this client's relation to the actor, as the server has sent it. */
    Audience audience = Audience.OTHER;

    /**
     * The actor's relevancy to each controller just before it ended play. It is kept only if the actor overrides {@code isNetRelevantFor}.
     */
    @Nullable
    Map<ActorCore, Verdict> lastVerdicts;

    boolean isReplica;
    boolean builtByClients;
    boolean ready;

    /** Whether the level's set-up function for this placed actor is running. */
    boolean beingPlaced;

    /** Counts the runs of {@link #preReplicateAll}, so that a recording can tell whether the server has run the hooks. It may wrap. */
    public byte preReplications;

    private final @Nullable String placedName;

    private @Nullable Seat seat;
    private @Nullable Viewpoint viewpoint;

    ActorCore(WorldContext context, ActorType type, long id, @Nullable String placedName) {
        super(context, type, id);
        this.placedName = placedName;
        movement = new Movement(this, context);
    }

    @Override
    public ActorCore actorCore() {
        return this;
    }

    /** {@return the actor's components, less those that were destroyed on their own, in the order of adding} */
    public Stream<? extends NetCore> components() {
        return components == null ? Stream.empty() : components.all().stream().filter(each -> !each.destroyed);
    }

    /** Sets the actor's components and its type, which changes with each component that is built with the actor. */
    public void extend(ComponentSet all, ActorType next) {
        components = all;
        type = next;
    }

    public void setKind(Kind declared) {
        kind = declared;
    }

    /** {@return on the authority, the player whose controller this is or was} */
    public @Nullable Seat seat() {
        return seat;
    }

    public void setSeat(Seat player) {
        seat = player;
        ownership.settingsChanged();
    }

    /** {@return for a player's controller, where that player's distances are measured from} */
    public Viewpoint viewpoint() {
        viewpoint = viewpoint == null ? new Viewpoint(this) : viewpoint;
        return viewpoint;
    }

    @Override
    public GameHooks hooks() {
        return context.api.actorHooks();
    }

    public @Nullable String placedName() {
        return placedName;
    }

    public Kind kind() {
        return kind;
    }

    /** {@return the actor's part in fixed steps, if it has any} */
    public @Nullable Stepping stepping() {
        return stepping;
    }

    public boolean isResimulated() {
        return stepping != null && stepping.isResimulated();
    }

    public Audience audience() {
        return audience;
    }

    @Override
    public boolean isReplica() {
        return isReplica;
    }

    /** {@return whether a component that is added now is added on every side, and so is built with the actor} */
    public boolean isBeingBuilt() {
        return constructed() == null || (beingPlaced && settings.has(ReplicationSettings.Flag.LOADS_ON_CLIENT));
    }

    /** {@return whether each client builds its own copy along with the level} */
    public boolean isBuiltByClients() {
        return builtByClients;
    }

    /** {@return whether the actor has been set up, and so may begin play} */
    public boolean isReady() {
        return ready;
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

    /** Runs the {@code preReplication} hooks of the actor and its components, and returns whether there were any. */
    public boolean preReplicateAll() {
        preReplications++;
        boolean any = preReplicate();
        if (components != null) {
            for (NetCore component :
                    components().filter(each -> each.type.hasPreReplication).collect(toFixedList())) {
                any |= component.preReplicate();
            }
        }
        return any;
    }

    /** Has the actor's fields compared at the end of this tick, whatever its dormancy and frequency. */
    public void flush() {
        context.announce(listener -> listener.flushed(this));
        ownership.reconsiderFollowers();
    }

    @Override
    public String toString() {
        return placedName != null ? placedName : type.simpleName() + (id < 0 ? "_local" + -id : "_" + id);
    }
}
