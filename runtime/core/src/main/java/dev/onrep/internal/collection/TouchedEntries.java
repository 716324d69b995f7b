package dev.onrep.internal.collection;

import dev.onrep.wire.Bits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a run of edits has touched a collection: the keys of a set or map, or the ranges of a list. All else is as it was. */
final class TouchedEntries {
    /** An edit may have to shift all ranges, so beyond this many it is cheaper to compare the whole list. */
    private static final int MOST_RANGES = 4096;

    /** A key, and whether the collection has it after the edits. */
    record Key(@Nullable Object key, boolean isPresent) {}

    /** The elements from {@code start} up to {@code end} of the edited list, which are {@code growth} more than those that they replace. */
    record Range(int start, int end, int growth) {}

    final Map<Bits, Key> keys = new LinkedHashMap<>();

    /** In order, and with untouched elements between any two. */
    final List<Range> ranges = new ArrayList<>();

    boolean isEmpty() {
        return keys.isEmpty() && ranges.isEmpty();
    }

    void addKey(Edit edit, @Nullable Object key) {
        Key known = keys.get(edit.key());
        boolean staysInPlace = edit.kind() == Edit.Kind.PUT || edit.kind() == Edit.Kind.WITHIN;
        if (known == null || !known.isPresent() || !staysInPlace) {
            keys.remove(edit.key());
            keys.put(edit.key(), new Key(key, edit.kind() != Edit.Kind.REMOVE));
        }
    }

    /** Returns false if there are now too many ranges. */
    boolean addIndex(Edit edit) {
        int taken = edit.kind() == Edit.Kind.INSERT ? 0 : edit.count();
        int shift = (edit.kind() == Edit.Kind.REMOVE ? 0 : 1) - taken;
        int start = edit.index();
        int end = start + taken;
        int growth = shift;
        int at = ranges.size();
        for (; at > 0 && ranges.get(at - 1).start() > end; at--) {
            Range later = ranges.get(at - 1);
            ranges.set(at - 1, new Range(later.start() + shift, later.end() + shift, later.growth()));
        }
        for (; at > 0 && ranges.get(at - 1).end() >= start; at--) {
            Range joined = ranges.remove(at - 1);
            start = Math.min(start, joined.start());
            end = Math.max(end, joined.end());
            growth += joined.growth();
        }
        ranges.add(at, new Range(start, end + shift, growth));
        return ranges.size() <= MOST_RANGES;
    }

    /** Returns whether the ranges can lead from a list of one size to one of another. The game's own write may have come between. */
    boolean fitsSizes(int sizeBefore, int size) {
        return ranges.get(ranges.size() - 1).end() <= size
                && sizeBefore + ranges.stream().mapToInt(Range::growth).sum() == size;
    }
}
