package dev.onrep.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.IntList;
import dev.onrep.internal.protocol.ChannelList;
import dev.onrep.internal.protocol.DeltaBase;
import dev.onrep.internal.protocol.LowBits;
import dev.onrep.internal.protocol.RiceGaps;
import dev.onrep.internal.protocol.UpdateHeader;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.MalformedException;
import dev.onrep.wire.ScalarCodec;
import java.util.Arrays;
import java.util.Set;

/** Reads a packet's groups of updates, column by column, into the replicas that have what those build on. */
final class GroupReader {
    private static final int SKIPPED = -1;
    private static final Replica[] NONE = {};

    private final Replicas replicas;
    private final ChannelList channelList = new ChannelList();
    private final IntList channels = new IntList();
    private final IntList exceptions = new IntList();
    private final UpdateHeader fields = new UpdateHeader();

    /** The group's replicas. Each group has a new array, since storing into an old one would take the collector's slow barrier. */
    private Replica[] members = NONE;

    /** For each member the {@link LowBits#ratio} of its guess, or {@link #SKIPPED}. */
    private int[] ratios = {};

    private int[] widths = {};
    private int previousWidth;
    private boolean cutShort;

    /** Nothing reads this field. Storing to it keeps the compiler from dropping the prefetching loads. */
    long prefetchSink;

    GroupReader(Replicas replicas) {
        this.replicas = replicas;
    }

    /**
     * Adds the replicas that take a newer state to {@code changed}. Returns false if the packet must go unacknowledged, because an
     * update builds on a state that has not come, or because a channel has closed since, which leaves the rest unreadable.
     */
    boolean read(BitReader in, long tick, long round, Set<Replica> changed) {
        boolean tookAll = true;
        cutShort = false;
        for (int room = ChannelList.MOST_IN_PACKET; in.readBoolean(); room -= channels.size()) {
            channelList.read(in, room, channels);
            if (!findMembers(tick)) {
                tookAll = false;
                cutShort = true;
                break;
            }
            tookAll &= readGroup(in, tick, round, changed);
        }
        members = NONE;
        return tookAll;
    }

    /** Returns whether the last packet could not be read to its end. */
    boolean wasCutShort() {
        return cutShort;
    }

    private boolean findMembers(long tick) {
        Replica[] found = new Replica[channels.size()];
        members = found;
        for (int i = 0; i < channels.size(); i++) {
            Replica replica = replicas.onChannel(channels.get(i));
            if (replica == null || replica.openedTick > tick) {
                return false;
            }
            found[i] = replica;
        }
        return true;
    }

    private boolean readGroup(BitReader in, long tick, long round, Set<Replica> changed) {
        ClassLayout layout = members[0].layout;
        fields.readMask(in, layout.spoken());
        DeltaBase base = DeltaBase.read(in);
        boolean tookAll = chooseMembers(layout, base, tick, round);
        previousWidth = LowBits.FIRST_WIDTH;
        boolean hasTail = false;
        for (int i = 0; i < fields.count(); i++) {
            if (LowBits.isColumn(layout, fields.field(i))) {
                readColumn(in, layout, fields.field(i), base, round);
            } else {
                hasTail = true;
            }
        }
        for (int i = 0; i < members.length; i++) {
            Replica replica = members[i];
            boolean keep = ratios[i] != SKIPPED;
            boolean anyComponent = (hasTail || !replica.listed.isEmpty())
                    && replicas.updates.read(in, replica, fields, false, keep, tick);
            if (keep) {
                replica.advanceTo(tick, base.fresh() ? round : 0);
            }
            if (keep || anyComponent) {
                changed.add(replica);
            }
        }
        return tookAll;
    }

    /** Skips the members that have a newer state, and those that lack what the group builds on. Returns false if any lacks that. */
    private boolean chooseMembers(ClassLayout layout, DeltaBase base, long tick, long round) {
        if (ratios.length < members.length) {
            ratios = new int[2 * members.length];
            widths = new int[ratios.length];
        }
        int firstField = fields.count() == 0 ? 0 : fields.field(0);
        boolean tookAll = true;
        for (int i = 0; i < members.length; i++) {
            Replica replica = members[i];
            if (replica.layout != layout) {
                throw new MalformedException("a group of updates has actors of two classes");
            }
            prefetchSink += replica.packed(firstField) + replica.stale.first() + replica.switchedOn.first();
            long age = round - replica.round;
            long ageBefore = round - replica.roundBefore;
            boolean hasBase = base.age() == 0 || (replica.round != 0 && age > 0 && age <= base.age());
            boolean hasGuess = base.guessAge() == 0
                    || (replica.roundBefore != 0 && ageBefore > age && ageBefore <= base.guessAge());
            if (tick <= replica.tick || !hasBase || !hasGuess) {
                ratios[i] = SKIPPED;
                tookAll &= tick <= replica.tick;
            } else {
                ratios[i] = base.guessAge() == 0 ? 0 : LowBits.ratio((int) age, (int) (ageBefore - age));
            }
        }
        return tookAll;
    }

    private void readColumn(BitReader in, ClassLayout layout, int field, DeltaBase base, long round) {
        ScalarCodec codec = requireNonNull(layout.scalar(field));
        int wholeFrom = LowBits.wholeFrom(layout, field);
        boolean guesses = wholeFrom > 0 && base.guessAge() > 0 && in.readBoolean();
        readWidths(in, wholeFrom);
        for (int i = 0; i < members.length; i++) {
            int width = widths[i];
            long bits = width < wholeFrom ? in.readBits(width) : codec.readPacked(in);
            if (ratios[i] != SKIPPED) {
                Replica replica = members[i];
                long held = replica.packed(field);
                long reference = guesses ? held + LowBits.extrapolate(replica.lastStep(field), ratios[i]) : held;
                long packed = width < wholeFrom ? codec.checked(LowBits.nearest(reference, bits, width)) : bits;
                replica.noteStep(field, packed - held, round);
                UpdateReader.takeNumber(replica, field, packed);
            }
        }
    }

    private void readWidths(BitReader in, int wholeFrom) {
        int count = members.length;
        if (wholeFrom == 0) {
            Arrays.fill(widths, 0, count, 0);
            return;
        }
        int code = in.readSmall();
        int usual = previousWidth + ((code >>> 1) ^ -(code & 1));
        int exceptionCount = count < LowBits.LEAST_WITH_EXCEPTIONS ? 0 : in.readSmall();
        exceptions.clear();
        RiceGaps.read(in, Math.min(count, exceptionCount), -1, exceptions);
        if (usual < 0 || usual > wholeFrom || (exceptionCount > 0 && exceptions.get(exceptions.size() - 1) >= count)) {
            throw new MalformedException("a column of numbers has a width that cannot be");
        }
        previousWidth = usual;
        Arrays.fill(widths, 0, count, usual);
        for (int i = 0; i < exceptions.size(); i++) {
            widths[exceptions.get(i)] = usual + 1 + in.readSmall();
        }
    }
}
