package dev.onrep.internal.server;

import dev.onrep.internal.link.TokenBucket;
import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.spi.NetObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The server's record of one actor. The actor tells it what happened, and it is dealt with at the end of the tick. */
public final class ServerActor {
    static final int NOWHERE = -1;

    final Replicable source;
    final long id;

    /** Small and reused, so that sets of actors can be bits. */
    final int slot;

    final NetObject object;
    final Shadow shadow;
    final boolean hasPreReplication;
    final boolean predicts;
    final Holders holders = new Holders();

    // What happened since the last tick.
    boolean touched;
    boolean forced;
    boolean reconsider;
    boolean builtInsChanged;
    boolean jumped;
    boolean destroyed;
    boolean owesAnswer;

    // The source's state as of the end of the last tick.
    @Nullable
    RemoteClient owningClient;

    /** What the owning client has used of each method's own rate. */
    @Nullable
    Map<RemoteMethod, TokenBucket> callRates;

    boolean autonomous;
    boolean polled;
    boolean replicatesMovement;
    boolean leaving;
    boolean everReplicated;
    long intervalNanos;

    /** Placed, initially dormant and never flushed, so each client's own copy is right. */
    boolean pristine;

    /** While it is pristine, its fields as the level built them. Nothing but {@link Delivery} reads them. */
    @Nullable
    FieldValues asBuilt;

    // For finding changes.
    boolean steady;

    @Nullable
    Sieve sieve;

    int row;
    int scheduleIndex = NOWHERE;
    long caughtUpTick;
    long dueNanos;
    long preparedTick;
    long comparedTick;
    long movedTick;

    // For the grid.
    float x;
    float y;
    float z;
    float cullDistance = Float.POSITIVE_INFINITY;

    @Nullable
    Cell cell;

    int indexInCell;

    // For the update cache.
    long cachedTick;
    int firstCached;

    private final Actors actors;

    ServerActor(Replicable source, int slot, Actors actors, Faults faults) {
        this.slot = slot;
        id = source.id();
        this.source = source;
        this.actors = actors;
        object = source.object();
        shadow = new Shadow(source.layout(), faults);
        hasPreReplication = source.hasPreReplication();
        predicts = source.layout().predicts();
        pristine = source.isBuiltByClients() && source.settings().initiallyDormant;
        everReplicated = source.settings().replicates;
    }

    /** A setting has changed, or the owner or role, of this actor or one that it defers to. */
    public void settingsChanged() {
        reconsider = true;
        builtInsChanged = true;
        touch();
    }

    /** Its transform has changed. If that does not replicate, it is read only when a client is about to get the actor. */
    public void transformChanged() {
        if (replicatesMovement) {
            builtInsChanged = true;
            if (sieve != null) {
                sieve.suspect(this);
            }
        }
    }

    /** The place that its distance is measured from has moved. */
    public void anchorMoved(Position now) {
        if (cell != null) {
            if (Math.abs(now.x() - x) + Math.abs(now.y() - y) + Math.abs(now.z() - z) > Actors.JUMP * cullDistance) {
                jumped = true;
                touch();
            }
            file(now);
        }
    }

    void file(Position now) {
        x = now.x();
        y = now.y();
        z = now.z();
        actors.grid.place(this);
    }

    /** Compares its fields at the end of this tick, whatever its dormancy and frequency. */
    public void force() {
        forced = true;
        touch();
    }

    /** Its owner has predicted a call, and must hear that it was taken even if nothing comes of it. */
    void answerSoon() {
        owesAnswer = true;
        if (sieve != null) {
            sieve.suspect(this);
        } else if (!isAwake()) {
            force();
        }
    }

    boolean isAwake() {
        return steady || scheduleIndex != NOWHERE;
    }

    /** It has ended play. */
    public void destroyed() {
        destroyed = true;
        touch();
    }

    /** Switches a {@code CUSTOM} field, during {@code preReplication}. The switch travels with this tick's values. */
    public void switchField(int field, boolean on) {
        if (on != shadow.isOn(field)) {
            force();
        }
        shadow.switchField(field, on);
    }

    public boolean isFieldOn(int field) {
        return shadow.isOn(field);
    }

    Audience audienceOf(RemoteClient client) {
        return Audience.of(owningClient == client, autonomous);
    }

    private void touch() {
        if (!touched) {
            touched = true;
            actors.touched(this);
        }
    }
}
