package dev.onrep.internal.prediction;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.Smoother;
import dev.onrep.internal.protocol.Input;
import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.Stepping;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A replica that a client's predictions have written to, or whose steps it runs ahead, with a {@link Track} for it and each added component. */
final class PredictedActor {
    /** In each step, the remembered length of a step decays to this share. */
    private static final double SPEED_KEPT = 0.95;

    final Replica replica;
    final ActorCore core;
    final List<Track> tracks = new ArrayList<>(1);

    /** The runs that the state which this client has received is known to include. */
    Progress confirmed = Progress.NONE;

    /** The runs that have reached the actor. It rolls back with the others until the server has done those. */
    Progress reached = Progress.NONE;

    /** The run that has destroyed the actor on this client, or null. */
    @Nullable
    Progress endedBy;

    /** The last known inputs of the actor's player, if that is another. */
    List<Input> inputs = List.of();

    /** Whether the server's ack to the owner may not tell what became of a prediction, so that this client has to ask. */
    boolean needsConfirmation;

    /** Whether the actor has been replayed up to the present step since its steps began to run here. */
    boolean caughtUp;

    /** Whether it is among the actors of the present run, and of the present update. */
    boolean inRun;

    boolean inUpdate;

    private final Snapshots snapshots;
    private Pose poseBefore = Pose.ZERO;
    private long segmentBefore;
    private double stepLength;

    PredictedActor(Replica replica, Snapshots snapshots) {
        this.replica = replica;
        this.snapshots = snapshots;
        core = requireNonNull(replica.core).actorCore();
    }

    boolean isAhead() {
        Stepping stepping = core.stepping();
        return stepping != null && stepping.isAhead();
    }

    /** Returns whether the actor has ended play on this client because of a prediction. Its replica then has no object. */
    boolean isGone() {
        return replica.core == null;
    }

    /** Gives each member a track, which starts from what the member holds now. */
    void trackMembers() {
        if (isGone() || (tracks.size() == 1 && replica.added.isEmpty())) {
            return;
        }
        List<Replica> members = replica.members();
        tracks.removeIf(track -> !members.contains(track.replica));
        for (Replica member : members) {
            if (member.core != null && tracks.stream().noneMatch(track -> track.replica == member)) {
                tracks.add(new Track(member, snapshots));
            }
        }
    }

    boolean isUnconfirmed() {
        return endedBy != null || tracks.stream().anyMatch(Track::isUnconfirmed);
    }

    private Smoother smoother() {
        return core.movement.smoother();
    }

    void notePose() {
        poseBefore = core.movement.relativePose();
        segmentBefore = smoother().liveSegment();
    }

    /** Has the smoother draw the predicted pose without delay, if a run has moved the actor since {@link #notePose}. */
    void drawAtOnce() {
        smoother().predicted(poseBefore, segmentBefore);
    }

    /** Notes how far a step has moved the actor since {@link #notePose}. */
    void measureStep() {
        double length = segmentBefore == smoother().liveSegment()
                ? core.movement.relativePose().minus(poseBefore).distance()
                : 0;
        stepLength = Math.max(length, SPEED_KEPT * stepLength);
    }

    /** Returns how far the actor has lately moved in a step. */
    double stepLength() {
        return stepLength;
    }
}
