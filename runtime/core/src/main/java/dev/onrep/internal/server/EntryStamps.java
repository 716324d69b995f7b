package dev.onrep.internal.server;

import dev.onrep.internal.state.CollectionDelta;
import dev.onrep.internal.state.EntryCursor;
import dev.onrep.internal.state.Ticks;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.CollectionCodec;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * When each entry of one collection field last changed, for those that changed lately. A client whose baseline is older
 * than that gets the whole collection, so the memory follows the collection's size and never its history.
 */
final class EntryStamps {
    private static final long KEPT_TICKS = 10L * Ticks.PER_SECOND;
    private static final int ALWAYS_KEPT = 16;

    private record Stamp(long tick, Optional<Bits> value) {}

    private final CollectionCodec<?> codec;

    /** Oldest first. */
    private final Map<Bits, Stamp> stamps = new LinkedHashMap<>();

    /** Only a baseline from this tick on can be served with a delta. */
    private long horizon;

    private int length;

    EntryStamps(CollectionCodec<?> codec, long tick) {
        this.codec = codec;
        horizon = tick;
    }

    /** Makes the next update to every client a whole one. */
    void forget(long tick) {
        stamps.clear();
        horizon = tick;
    }

    void changed(@Nullable Bits before, Bits after, long tick) {
        if (before == null || before.equals(Bits.NULL) || after.equals(Bits.NULL)) {
            forget(tick);
            return;
        }
        EntryCursor old = new EntryCursor(codec, before);
        EntryCursor now = new EntryCursor(codec, after);
        length = now.count;
        int most = ALWAYS_KEPT + now.count / 2;
        int changes = 0;
        while (now.hasEntry() || (old.hasEntry() && codec.keys() != null)) {
            int order = !now.hasEntry() ? -1 : old.hasEntry() ? old.compareKey(now) : 1;
            if (order != 0 || !old.hasSameValue(now)) {
                if (++changes > most) {
                    forget(tick);
                    return;
                }
                Bits key = order < 0 ? old.key() : now.key();
                stamps.remove(key);
                stamps.put(key, new Stamp(tick, order < 0 ? Optional.empty() : Optional.of(now.value())));
            }
            if (order <= 0) {
                old.advance();
            }
            if (order >= 0) {
                now.advance();
            }
        }
        dropOldest(most, tick - KEPT_TICKS);
    }

    /** Writes a flag, and then the delta from a baseline or the whole collection, whichever is possible and shorter. */
    void write(BitWriter out, Bits whole, long baseline) {
        int start = out.length();
        if (baseline >= horizon) {
            NavigableMap<Bits, Optional<Bits>> entries = new TreeMap<>();
            stamps.forEach((key, stamp) -> {
                if (stamp.tick() > baseline) {
                    entries.put(key, stamp.value());
                }
            });
            out.writeBoolean(true);
            new CollectionDelta(codec, length, entries).write(out);
            if (out.length() - start <= whole.length()) {
                return;
            }
            out.truncate(start);
        }
        out.writeBoolean(false);
        out.append(whole);
    }

    private void dropOldest(int most, long before) {
        for (Iterator<Stamp> each = stamps.values().iterator(); each.hasNext(); ) {
            Stamp oldest = each.next();
            if (stamps.size() <= most && oldest.tick() >= before) {
                return;
            }
            horizon = Math.max(horizon, oldest.tick());
            each.remove();
        }
    }
}
