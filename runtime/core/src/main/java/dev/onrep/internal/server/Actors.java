package dev.onrep.internal.server;

import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.LongMap;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All actors of the level, and the once-a-tick work on them that no client has a part in: filing, and finding changes. */
final class Actors {
    /** Tick lengths are floats, so a due time that falls on a tick may be missed by a hair. */
    private static final long SLACK_NANOS = 100_000;

    /** A move of this share of the cull distance in one tick does not wait for the next scan. */
    static final float JUMP = 0.25f;

    final Set<ServerActor> all = new LinkedHashSet<>();
    final Set<ServerActor> polled = new LinkedHashSet<>();
    final Grid grid = new Grid();
    final List<Long> destroyedPlacedIds = new ArrayList<>();

    /** Those of this tick whose relevancy may have changed. */
    final List<ServerActor> reconsidered = new ArrayList<>();

    /** Those of this tick that have ended play. */
    final List<ServerActor> destroyed = new ArrayList<>();

    private final LongMap<ServerActor> byId = new LongMap<>();
    private final List<ServerActor> awake = new ArrayList<>();
    private final List<ServerActor> forced = new ArrayList<>();
    private final List<ServerActor> touched = new ArrayList<>();
    private final ChangeDetector detector;
    private final Faults faults;
    private boolean anyPreReplication;

    Actors(ChangeDetector detector, Faults faults) {
        this.detector = detector;
        this.faults = faults;
    }

    ServerActor add(Replicable source) {
        ServerActor actor = new ServerActor(source, this, faults);
        byId.put(source.id(), actor);
        actor.settingsChanged();
        actor.forced = !actor.pristine;
        anyPreReplication |= actor.hasPreReplication;
        return actor;
    }

    @Nullable
    ServerActor get(long id) {
        return byId.get(id);
    }

    void touched(ServerActor actor) {
        touched.add(actor);
    }

    /** Runs the hook of each actor that is about to be compared, first of all, so that what it changes counts in this tick. */
    void preReplicate(long tick, long nowNanos) {
        if (!anyPreReplication) {
            return;
        }
        for (int i = 0; i < awake.size(); i++) {
            if (isDue(awake.get(i), nowNanos)) {
                preReplicate(awake.get(i), tick);
            }
        }
        for (int i = 0; i < touched.size(); i++) {
            ServerActor actor = touched.get(i);
            if (actor.forced || (actor.reconsider && !actor.pristine)) {
                preReplicate(actor, tick);
            }
        }
    }

    private static void preReplicate(ServerActor actor, long tick) {
        if (actor.hasPreReplication && actor.preparedTick != tick && actor.source.settings().replicates) {
            actor.preparedTick = tick;
            actor.shadow.begin(tick);
            actor.source.preReplication();
        }
    }

    private static boolean isDue(ServerActor actor, long nowNanos) {
        return actor.intervalNanos == 0 || nowNanos + SLACK_NANOS >= actor.dueNanos;
    }

    /** Takes in what happened since the last tick. No game code runs here, so what it does later waits a tick. */
    void refresh(long tick) {
        for (int i = 0; i < touched.size(); i++) {
            ServerActor actor = touched.get(i);
            actor.touched = false;
            if (byId.get(actor.source.id()) == actor) {
                refresh(actor, tick);
            }
        }
        touched.clear();
    }

    private void refresh(ServerActor actor, long tick) {
        ReplicationSettings settings = actor.source.settings();
        if (actor.reconsider) {
            all.add(actor);
            readSettings(actor, tick);
        }
        boolean jumped = !actor.polled && actor.cullDistance < Grid.FARTHEST && refile(actor);
        boolean woken = actor.pristine && actor.forced;
        actor.pristine &= !woken;
        if (actor.reconsider || jumped || woken) {
            reconsidered.add(actor);
        }
        if ((actor.forced || actor.destroyed) && settings.replicates && !actor.pristine) {
            forced.add(actor);
        }
        if (actor.destroyed) {
            actor.leaving = true;
            destroyed.add(actor);
        }
        actor.reconsider = false;
        actor.forced = false;
    }

    private void readSettings(ServerActor actor, long tick) {
        Replicable source = actor.source;
        ReplicationSettings settings = source.settings();
        if (actor.owningClient != source.owningClient() || actor.autonomous != source.isAutonomous()) {
            actor.callRates = actor.owningClient == source.owningClient() ? actor.callRates : null;
            actor.owningClient = source.owningClient();
            actor.autonomous = source.isAutonomous();
            actor.shadow.begin(tick);
            actor.shadow.audienceChanged();
            actor.forced = true;
        }
        actor.everReplicated |= settings.replicates;
        actor.dueNanos -= Math.max(0, actor.intervalNanos - settings.intervalNanos);
        actor.intervalNanos = settings.intervalNanos;
        setAwake(actor, settings.replicates && !settings.dormant);
        actor.polled = settings.replicates && source.isPolled();
        if (actor.polled) {
            polled.add(actor);
        } else {
            polled.remove(actor);
        }
        ReplicationSettings rules = source.anchorSettings();
        boolean spatial = settings.replicates && !actor.polled && !rules.alwaysRelevant && !rules.onlyRelevantToOwner;
        actor.cullDistance = spatial ? rules.cullDistance : Float.POSITIVE_INFINITY;
        if (actor.cullDistance >= Grid.FARTHEST) {
            grid.remove(actor);
        }
    }

    /** Returns whether the actor jumped. */
    private boolean refile(ServerActor actor) {
        Position now = actor.source.anchorPosition();
        float moved = Math.abs(now.x() - actor.x) + Math.abs(now.y() - actor.y) + Math.abs(now.z() - actor.z);
        actor.x = now.x();
        actor.y = now.y();
        actor.z = now.z();
        grid.place(actor);
        return moved > JUMP * actor.cullDistance;
    }

    /** Compares each actor that is awake and due, or forced, and tells the channels of those that changed. */
    void detectChanges(long tick, long nowNanos) {
        for (int i = 0; i < awake.size(); i++) {
            ServerActor actor = awake.get(i);
            if (actor.intervalNanos == 0) {
                compare(actor, tick);
            } else if (isDue(actor, nowNanos)) {
                long onBeat = actor.dueNanos + actor.intervalNanos;
                actor.dueNanos = onBeat > nowNanos ? onBeat : nowNanos + actor.intervalNanos;
                compare(actor, tick);
            }
        }
        for (int i = 0; i < forced.size(); i++) {
            if (forced.get(i).comparedTick != tick) {
                compare(forced.get(i), tick);
            }
        }
        forced.clear();
    }

    private void compare(ServerActor actor, long tick) {
        Shadow shadow = actor.shadow;
        actor.comparedTick = tick;
        shadow.begin(tick);

        detector.compare(actor.object, shadow.values, actor.builtInsChanged, shadow);
        actor.builtInsChanged = false;
        if (shadow.takeNews()) {
            List<Channel> channels = actor.channels;
            for (int i = 0; i < channels.size(); i++) {
                channels.get(i).markDirty();
            }
            if (actor.polled) {
                reconsidered.add(actor);
            }
        }
    }

    void endTick() {
        for (int i = 0; i < destroyed.size(); i++) {
            ServerActor actor = destroyed.get(i);
            if (actor.source.isBuiltByClients() && actor.everReplicated) {
                destroyedPlacedIds.add(actor.source.id());
            }
            all.remove(actor);
            polled.remove(actor);
            byId.remove(actor.source.id());
            grid.remove(actor);
            setAwake(actor, false);
        }
        destroyed.clear();
        reconsidered.clear();
    }

    boolean hasUntoldEvents() {
        return !touched.isEmpty();
    }

    long longestIntervalNanos() {
        return awake.stream().mapToLong(actor -> actor.intervalNanos).max().orElse(0);
    }

    private void setAwake(ServerActor actor, boolean isAwake) {
        if (isAwake && actor.awakeIndex == ServerActor.NOWHERE) {
            actor.awakeIndex = awake.size();
            awake.add(actor);
        } else if (!isAwake && actor.awakeIndex != ServerActor.NOWHERE) {
            ServerActor last = awake.remove(awake.size() - 1);
            if (last != actor) {
                last.awakeIndex = actor.awakeIndex;
                awake.set(last.awakeIndex, last);
            }
            actor.awakeIndex = ServerActor.NOWHERE;
        }
    }
}
