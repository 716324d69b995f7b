package dev.onrep.replay;

import dev.onrep.spi.module.ReplicatedClass;
import dev.onrep.spi.module.Spectator;
import dev.onrep.wire.MalformedException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Turns a world's changes into segments. It has a {@link Track} for each open object, from which it writes the whole states. */
final class SegmentWriter implements Spectator.Listener {
    private static final long MOST_CHANGE_BYTES = 8 << 20;

    /** A client's estimate of the server's time wanders, which is not worth a change in every frame. */
    private static final long CLOCK_SLACK_NANOS = 1_000_000;

    private final LongSupplier time;
    private final BiConsumer<Segment, List<StoredClass>> finished;
    private final Schema schema = new Schema(this::exceeded);
    private final Set<Track> tracks = new LinkedHashSet<>();
    private final Map<String, Integer> placements = new HashMap<>();
    private long[] placedIds = {};
    private List<String> placedNames = List.of();
    private String level = "";
    private long levels;
    private long fieldCount;

    /** Null until the level's first state is complete, and once recording has stopped. */
    private @Nullable Draft draft;

    private long nowNanos;
    private long endNanos;
    private long clockNanos;
    private @Nullable String excess;

    /**
     * @param time gives the present time in the recording
     * @param finished takes each segment, with the classes that are new in it
     */
    SegmentWriter(LongSupplier time, BiConsumer<Segment, List<StoredClass>> finished) {
        this.time = time;
        this.finished = finished;
    }

    /** Returns whether it has heard of a level. */
    boolean hasBegun() {
        return levels > 0;
    }

    /** Returns the limit of the format that the world has gone over, if any. No frame from then on counts. */
    @Nullable
    String excess() {
        return excess;
    }

    @Nullable
    Draft draft() {
        return draft;
    }

    /** Returns the segment that is being recorded, up to the end of the last tick. */
    @Nullable
    Segment unfinished() {
        return draft == null ? null : draft.toSegment(endNanos);
    }

    /** Returns the classes that no finished segment has brought. */
    List<StoredClass> newClasses() {
        return schema.newClasses();
    }

    /** Takes the segment up to the present, and begins the next if it is long or large enough. */
    void endTick(long segmentNanos) {
        if (draft != null && excess == null) {
            endNanos = time.getAsLong();
            if (endNanos - draft.startNanos >= segmentNanos || draft.weightOfChanges() > MOST_CHANGE_BYTES) {
                endSegment();
                beginSegment();
            }
        }
    }

    void close() {
        endSegment();
        tracks.clear();
    }

    @Override
    public void changesBegan() {
        nowNanos = time.getAsLong();
        if (draft != null) {
            draft.setTime(nowNanos);
        }
    }

    @Override
    public void levelBegan(String name, List<String> placed) {
        endNanos = levels == 0 || excess != null ? endNanos : nowNanos;
        endSegment();
        levels++;
        level = name;
        placedNames = placed;
        placedIds = new long[placed.size()];
        placements.clear();
        placed.forEach(each -> placements.put(each, placements.size()));
        tracks.clear();
        fieldCount = 0;
    }

    @Override
    public void placed(String name, long id) {
        Integer index = placements.get(name);
        if (index != null && placedIds[index] != id) {
            placedIds[index] = id;
            if (draft != null) {
                writePlacement(draft, index);
            }
        }
    }

    @Override
    public Spectator.Subject opened(long id, ReplicatedClass type, @Nullable String placedName) {
        return open(id, type, null, placedName == null ? -1 : placements.getOrDefault(placedName, -1));
    }

    /** Opens an actor, or a component that has been added to one. */
    Track open(long id, ReplicatedClass type, @Nullable Track actor, int placement) {
        Track track = new Track(this, id, schema.entryOf(type), actor, placement);
        tracks.add(track);
        fieldCount += track.fieldCount();
        try {
            Scene.checkSize(tracks.size(), fieldCount);
        } catch (MalformedException e) {
            exceeded(e);
        }
        if (draft != null) {
            track.writeOpening(draft);
        }
        return track;
    }

    void forget(Track track) {
        tracks.remove(track);
        fieldCount -= track.fieldCount();
        if (track.placement >= 0 && placedIds[track.placement] == track.id) {
            placedIds[track.placement] = 0;
        }
    }

    @Override
    public void frameEnded(double serverSeconds) {
        long clock = Math.round(serverSeconds * 1e9) - nowNanos;
        if (excess != null) {
            return;
        } else if (draft == null) {
            clockNanos = clock;
            beginSegment();
            return;
        } else if (Math.abs(clock - clockNanos) > CLOCK_SLACK_NANOS) {
            draft.write(Format.CLOCK).writeSigned(clock - clockNanos);
            clockNanos = clock;
        }
        draft.endFrame();
        endNanos = nowNanos;
    }

    private void beginSegment() {
        try {
            Draft next = new Draft(endNanos, levels, level, placedNames);
            next.write(Format.CLOCK).writeSigned(clockNanos);
            for (int i = 0; i < placedIds.length; i++) {
                if (placedIds[i] != 0) {
                    writePlacement(next, i);
                }
            }
            for (Track track : tracks) {
                track.writeOpening(next);
                track.writeState(next);
            }
            next.endFrame();
            next.setTime(nowNanos);
            draft = next;
        } catch (MalformedException e) {
            exceeded(e);
        }
    }

    private void endSegment() {
        if (draft != null) {
            finished.accept(draft.toSegment(endNanos), schema.takeNewClasses());
            draft = null;
        }
    }

    private void writePlacement(Draft to, int index) {
        Output out = to.write(Format.PLACE);
        out.writeVar(index);
        out.writeVar(placedIds[index]);
    }

    /** A replay over a limit would be refused, so the recording ends before the frame that takes it there. */
    private void exceeded(MalformedException limit) {
        excess = excess == null ? limit.getMessage() : excess;
    }
}
