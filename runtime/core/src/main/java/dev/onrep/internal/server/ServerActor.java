package dev.onrep.internal.server;

import dev.onrep.internal.link.TokenBucket;
import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.spi.NetObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The server's record of one actor. The actor tells it what happened, and it is dealt with at the end of the tick. */
public final class ServerActor {
    static final int NOWHERE = -1;

    final Replicable source;
    final NetObject object;
    final Shadow shadow;
    final boolean hasPreReplication;
    final List<Channel> channels = new ArrayList<>();

    // What happened since the last tick.
    boolean touched;
    boolean forced;
    boolean reconsider;
    boolean builtInsChanged;
    boolean destroyed;

    // The source's state as of the end of the last tick.
    @Nullable
    RemoteClient owningClient;

    /** What the owning client has used of each method's own rate. */
    @Nullable
    Map<RemoteMethod, TokenBucket> callRates;

    boolean autonomous;
    boolean polled;
    boolean leaving;
    boolean everReplicated;
    long intervalNanos;

    /** Placed, initially dormant and never flushed, so each client's own copy is right. */
    boolean pristine;

    int awakeIndex = NOWHERE;
    long dueNanos;
    long preparedTick;
    long comparedTick;

    // For the grid.
    float x;
    float y;
    float z;
    float cullDistance = Float.POSITIVE_INFINITY;
    int gridLevel = NOWHERE;
    long cell;

    @Nullable
    ServerActor previousInCell;

    @Nullable
    ServerActor nextInCell;

    // For the update cache.
    long cachedTick;
    int firstCached;

    private final Actors actors;

    ServerActor(Replicable source, Actors actors, Faults faults) {
        this.source = source;
        this.actors = actors;
        object = source.object();
        shadow = new Shadow(source.layout(), faults);
        hasPreReplication = source.hasPreReplication();
        pristine = source.isBuiltByClients() && source.settings().initiallyDormant;
        everReplicated = source.settings().replicates;
    }

    /** A setting has changed, or the owner or role, of this actor or one that it defers to. */
    public void settingsChanged() {
        reconsider = true;
        builtInsChanged = true;
        touch();
    }

    /** Its transform has changed, or its anchor's. */
    public void moved() {
        builtInsChanged = true;
        if (gridLevel != NOWHERE) {
            touch();
        }
    }

    /** Compares its fields at the end of this tick, whatever its dormancy and frequency. */
    public void force() {
        forced = true;
        touch();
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
        if (owningClient != client) {
            return Audience.OTHER;
        }
        return autonomous ? Audience.AUTONOMOUS : Audience.OWNER;
    }

    boolean isNear(View view) {
        float dx = x - view.x;
        float dy = y - view.y;
        float dz = z - view.z;
        return dx * dx + dy * dy + dz * dz <= cullDistance * cullDistance;
    }

    private void touch() {
        if (!touched) {
            touched = true;
            actors.touched(this);
        }
    }
}
