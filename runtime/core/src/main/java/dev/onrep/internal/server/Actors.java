package dev.onrep.internal.server;

import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.LongMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All actors of the level, filed by what has happened to them. */
final class Actors {
    /** A move of this share of the cull distance at once does not wait for the next scan. */
    static final float JUMP = 0.25f;

    /** Those that no scan of the grid would find. */
    final Set<ServerActor> ungridded = new LinkedHashSet<>();

    final Set<ServerActor> polled = new LinkedHashSet<>();
    final Grid grid = new Grid();
    final List<Long> destroyedPlacedIds = new ArrayList<>();

    /** Those of this tick whose relevancy may have changed. */
    final List<ServerActor> reconsidered = new ArrayList<>();

    /** Those of this tick that have ended play. */
    final List<ServerActor> destroyed = new ArrayList<>();

    final Changes changes;

    private final LongMap<ServerActor> byId = new LongMap<>();
    private final List<ServerActor> touched = new ArrayList<>();
    private final ArrayDeque<Integer> freeSlots = new ArrayDeque<>();
    private final Faults faults;
    private final ChangeDetector detector;

    Actors(ChangeDetector detector, Answers answers, UpdateCache cache, Faults faults) {
        this.faults = faults;
        this.detector = detector;
        changes = new Changes(detector, answers, cache, reconsidered);
    }

    ServerActor add(Replicable source) {
        ServerActor actor = new ServerActor(source, freeSlots.isEmpty() ? byId.size() : freeSlots.pop(), this, faults);
        byId.put(actor.id, actor);
        actor.settingsChanged();
        actor.forced = !actor.pristine;
        if (actor.pristine) {
            actor.asBuilt = new FieldValues(source.layout());
            detector.compare(actor.object, actor.asBuilt, true, (field, packed, encoded) -> {});
        }
        return actor;
    }

    @Nullable
    ServerActor get(long id) {
        return byId.get(id);
    }

    void touched(ServerActor actor) {
        touched.add(actor);
    }

    void preReplicate(long tick, long nowNanos) {
        changes.preReplicate(touched, tick, nowNanos);
    }

    /** Takes in what happened since the last tick. No game code runs here, so what it does later waits a tick. */
    void refresh(long tick) {
        for (int i = 0; i < touched.size(); i++) {
            ServerActor actor = touched.get(i);
            actor.touched = false;
            if (byId.get(actor.id) == actor) {
                refresh(actor, tick);
            }
        }
        touched.clear();
    }

    private void refresh(ServerActor actor, long tick) {
        ReplicationSettings settings = actor.source.settings();
        if (actor.reconsider) {

            readSettings(actor, tick);
        }

        boolean woken = actor.pristine && actor.forced;
        if (woken) {
            actor.pristine = false;
            actor.asBuilt = null;
        }
        if (actor.reconsider || actor.jumped || woken) {
            reconsidered.add(actor);
        }
        if ((actor.forced || actor.destroyed) && settings.replicates && !actor.pristine) {
            changes.force(actor);
        }
        if (actor.destroyed) {
            actor.leaving = true;
            destroyed.add(actor);
        }
        actor.reconsider = false;
        actor.jumped = false;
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
            actor.owesAnswer = true;
            actor.forced = true;
        }
        actor.everReplicated |= settings.replicates;
        actor.dueNanos -= Math.max(0, actor.intervalNanos - settings.intervalNanos);
        actor.intervalNanos = settings.intervalNanos;
        actor.replicatesMovement = source.replicatesMovement();
        actor.polled = settings.replicates && source.isPolled();
        changes.setAwake(actor, settings.replicates && !settings.dormant);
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
            ungridded.add(actor);
        } else {
            ungridded.remove(actor);
            actor.file(source.anchorPosition());
        }
    }

    void endTick() {
        for (int i = 0; i < destroyed.size(); i++) {
            ServerActor actor = destroyed.get(i);
            if (actor.source.isBuiltByClients() && actor.everReplicated) {
                destroyedPlacedIds.add(actor.id);
            }
            ungridded.remove(actor);
            polled.remove(actor);
            byId.remove(actor.id);
            grid.remove(actor);
            changes.setAwake(actor, false);
            freeSlots.push(actor.slot);
        }
        destroyed.clear();
        reconsidered.clear();
    }

    boolean hasUntoldEvents() {
        return !touched.isEmpty();
    }
}
