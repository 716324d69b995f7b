package dev.onrep.internal.server;

import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Ticks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Decides which actors are compared with their shadows in a tick, and does it.
 *
 * <p>An awake actor is <em>steady</em> if it is due in every tick and no game code has a say in its replication. A steady
 * actor goes through a {@link Sieve} while some client holds it, and is otherwise left alone until one is about to.
 */
final class Changes {
    /** Tick lengths are floats, so a due time that falls on a tick may be missed by a hair. */
    private static final long SLACK_NANOS = 100_000;

    private final ChangeDetector detector;
    private final Answers answers;
    private final Motions motions = new Motions();
    private final UpdateCache cache;
    private final List<ServerActor> reconsidered;
    private final Map<ClassLayout, Sieve> sieveByClass = new HashMap<>();
    private final List<Sieve> sieves = new ArrayList<>();
    private final Consumer<ServerActor> compare = this::compare;

    /** The awake actors that are not steady. */
    private final List<ServerActor> scheduled = new ArrayList<>();

    private final List<ServerActor> forced = new ArrayList<>();
    private long tick;

    /** A change in an actor whose relevancy game code decides adds it to {@code reconsidered}. */
    Changes(ChangeDetector detector, Answers answers, UpdateCache cache, List<ServerActor> reconsidered) {
        this.answers = answers;
        this.cache = cache;
        this.detector = detector;
        this.reconsidered = reconsidered;
    }

    /** Runs the hook of each actor that is about to be compared, first of all, so that what it changes counts in this tick. */
    void preReplicate(List<ServerActor> touched, long tick, long nowNanos) {
        this.tick = tick;
        for (int i = 0; i < scheduled.size(); i++) {
            if (isDue(scheduled.get(i), nowNanos)) {
                preReplicate(scheduled.get(i));
            }
        }
        for (int i = 0; i < touched.size(); i++) {
            ServerActor actor = touched.get(i);
            if (actor.forced || (actor.reconsider && !actor.pristine)) {
                preReplicate(actor);
            }
        }
    }

    private void preReplicate(ServerActor actor) {
        if (actor.hasPreReplication && actor.preparedTick != tick && actor.source.settings().replicates) {
            actor.preparedTick = tick;
            actor.shadow.begin(tick);
            actor.source.preReplication();
        }
    }

    void setAwake(ServerActor actor, boolean awake) {
        actor.steady = awake && actor.intervalNanos == 0 && !actor.hasPreReplication && !actor.polled;
        boolean isScheduled = awake && !actor.steady;
        if (isScheduled && actor.scheduleIndex == ServerActor.NOWHERE) {
            actor.scheduleIndex = scheduled.size();
            scheduled.add(actor);
        } else if (!isScheduled && actor.scheduleIndex != ServerActor.NOWHERE) {
            ServerActor last = scheduled.remove(scheduled.size() - 1);
            if (last != actor) {
                last.scheduleIndex = actor.scheduleIndex;
                scheduled.set(last.scheduleIndex, last);
            }
            actor.scheduleIndex = ServerActor.NOWHERE;
        }
        if (actor.steady && actor.sieve == null) {
            sieveFor(actor.source.layout()).add(actor);
        } else if (!actor.steady && actor.sieve != null) {
            actor.sieve.remove(actor);
        }
        holdersChanged(actor);
    }

    void force(ServerActor actor) {
        forced.add(actor);
    }

    void detect(long nowNanos) {
        motions.beginTick(nowNanos);
        for (int i = 0; i < sieves.size(); i++) {
            sieves.get(i).sift(compare);
        }
        for (int i = 0; i < scheduled.size(); i++) {
            ServerActor actor = scheduled.get(i);
            if (isDue(actor, nowNanos)) {
                long onBeat = actor.dueNanos + actor.intervalNanos;
                actor.dueNanos = onBeat > nowNanos ? onBeat : nowNanos + actor.intervalNanos;
                compare(actor);
            }
        }
        for (int i = 0; i < forced.size(); i++) {
            if (forced.get(i).comparedTick != tick) {
                compare(forced.get(i));
            }
        }
        forced.clear();
    }

    /** Catches up on what was left alone, because a client is about to get the actor. */
    void beforeOpening(ServerActor actor) {
        // A hook has changed it since the tick's events were taken in, so its fields may be meant for another owner.
        if (actor.touched || actor.caughtUpTick == tick) {
            return;
        }
        actor.caughtUpTick = tick;
        if (actor.steady && actor.holders.isEmpty() && actor.comparedTick != tick) {
            actor.builtInsChanged = true;
            compare(actor);
        } else if (!actor.replicatesMovement) {
            actor.shadow.begin(tick);
            detector.compareBuiltIns(actor.object, actor.shadow.values, actor.shadow);
        }
    }

    void holdersChanged(ServerActor actor) {
        if (actor.sieve != null) {
            actor.sieve.setHeld(actor, !actor.holders.isEmpty());
        }
    }

    long longestIntervalNanos() {
        return scheduled.stream().mapToLong(actor -> actor.intervalNanos).max().orElse(0);
    }

    private Sieve sieveFor(ClassLayout layout) {
        Sieve sieve = sieveByClass.get(layout);
        if (sieve == null) {
            sieve = new Sieve(layout);
            sieveByClass.put(layout, sieve);
            sieves.add(sieve);
        }
        return sieve;
    }

    private void compare(ServerActor actor) {
        Shadow shadow = actor.shadow;
        boolean first = actor.comparedTick == Ticks.NEVER;
        actor.comparedTick = tick;
        shadow.begin(tick);
        detector.compare(actor.object, shadow.values, actor.builtInsChanged, shadow);
        actor.builtInsChanged = false;
        if (actor.replicatesMovement && !first) {
            motions.refresh(actor, tick);
        }
        if (actor.predicts) {
            answers.refresh(actor);
        }
        if (shadow.takeNews()) {
            actor.holders.markDirty();
            if (actor.owningClient == null && !actor.holders.isEmpty()) {
                cache.anticipate(actor);
            }
            if (actor.polled) {
                reconsidered.add(actor);
            }
        }
    }

    private static boolean isDue(ServerActor actor, long nowNanos) {
        return actor.intervalNanos == 0 || nowNanos + SLACK_NANOS >= actor.dueNanos;
    }
}
