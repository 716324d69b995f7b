package dev.onrep.internal.collection;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.collection.TouchedEntries.Range;
import dev.onrep.internal.schema.Field;
import dev.onrep.spi.Capture;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Bits;
import dev.onrep.wire.BooleanCodec;
import dev.onrep.wire.Codec;
import dev.onrep.wire.CollectionCodec;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.RealCodec;
import dev.onrep.wire.References;
import dev.onrep.wire.WholeCodec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what a collection's callback last saw, and reports the differences to the next callback. Entries are compared by their bits.
 * The objects are kept too, since neither a removed actor nor a rounded number can be recovered from its bits.
 * A collection that has only taken edits in place is compared only where they touched it.
 */
public final class EntryReporter implements Capture {

    private record Entry(
            @Nullable Object key, Bits keyBits, @Nullable Object value, Bits valueBits) {}

    private final Function<List<Difference>, Object> form;
    private final Field field;
    private final References references;
    private final Limits limits;
    private final @Nullable Codec<?> keys;
    private final @Nullable Codec<?> values;

    // What the callback last saw: the first of a list, and the second of a set or map.
    private final List<Entry> seen = new ArrayList<>(0);
    private final Map<Bits, Entry> seenByKey = new LinkedHashMap<>(0);

    /** Where edits have touched the collection since the last report, or null if it may have changed anywhere. */
    private @Nullable TouchedEntries touched;

    private @Nullable Object captured;

    public EntryReporter(Field field, References references, Limits limits, ChangeForms forms) {
        this.field = field;
        this.references = references;
        this.limits = limits;
        keys = (Codec<?>) ((CollectionCodec<?>) field.type()).keys();
        values = (Codec<?>) ((CollectionCodec<?>) field.type()).values();
        form = keys == null ? forms.list() : values == null ? forms.set() : forms.map();
    }

    /** Notes an edit that has been applied to the collection, with its key as the collection was given it. */
    public void edited(Edit edit, @Nullable Object key) {
        if (touched != null && keys != null) {
            touched.addKey(edit, key);
        } else if (touched != null && !touched.addIndex(edit)) {
            touched = null;
        }
    }

    /** Notes that the collection may have changed anywhere. */
    public void rewritten() {
        touched = null;
    }

    /** {@return the changes since the last call, in the form that the callback takes} */
    public Object report(NetObject actor) {
        field.table().capture(actor, this);
        Object live = captured == null ? null : ((CollectionCodec<?>) field.type()).entriesOf(captured);
        TouchedEntries only = touched == null || touched.isEmpty() || live == null ? null : touched;
        Comparison comparison = new Comparison();
        if (keys == null) {
            comparison.compareList(live == null ? List.of() : (List<?>) live, only);
        } else {
            comparison.compareKeys(live, only);
        }
        touched = new TouchedEntries();
        return form.apply(comparison.differences);
    }

    /** Finds one report's differences. It updates what was seen only at its end, since encoding can throw. */
    private final class Comparison {
        final List<Difference> differences = new ArrayList<>();

        private final Encoder out = new Encoder(references, limits.nesting(), limits.stateBytes());

        void compareList(List<?> live, @Nullable TouchedEntries only) {
            List<Range> ranges = only != null && only.fitsSizes(seen.size(), live.size())
                    ? only.ranges
                    : List.of(new Range(0, live.size(), live.size() - seen.size()));
            List<List<Entry>> replacements = new ArrayList<>();
            int shift = 0;
            for (Range range : ranges) {
                List<Entry> before = seen.subList(range.start() - shift, range.end() - shift - range.growth());
                List<Entry> now = new ArrayList<>();
                live.subList(range.start(), range.end()).forEach(value -> now.add(entry(null, value)));
                List<Entry> next = new ArrayList<>(now.size());
                new Alignment<>(before, now, (was, is) -> was.valueBits().equals(is.valueBits()))
                        .forEachPair((was, is) -> compare(was, is, range.start() + next.size(), next));
                replacements.add(next);
                shift += range.growth();
            }
            for (int i = 0; i < ranges.size(); i++) {
                replace(ranges.get(i), replacements.get(i));
            }
        }

        /** Only the elements that make the difference in length move those behind them. */
        private void replace(Range range, List<Entry> next) {
            int common = next.size() - Math.max(0, range.growth());
            int rest = range.start() + common;
            for (int i = 0; i < common; i++) {
                seen.set(range.start() + i, next.get(i));
            }
            if (range.growth() > 0) {
                seen.addAll(rest, next.subList(common, next.size()));
            } else if (range.growth() < 0) {
                seen.subList(rest, rest - range.growth()).clear();
            }
        }

        void compareKeys(@Nullable Object live, @Nullable TouchedEntries only) {
            Map<Bits, Entry> now = new LinkedHashMap<>();
            BiConsumer<@Nullable Object, @Nullable Object> add = (key, value) -> {
                Entry entry = entry(key, value);
                now.putIfAbsent(entry.keyBits(), entry);
            };
            Collection<Bits> mayBeGone = only == null ? seenByKey.keySet() : new ArrayList<>();
            if (only != null) {
                for (TouchedEntries.Key each : only.keys.values()) {
                    if (each.isPresent()) {
                        add.accept(
                                each.key(), values == null ? null : ((Map<?, ?>) requireNonNull(live)).get(each.key()));
                    } else {
                        mayBeGone.add(bitsOf(keys, each.key(), out));
                    }
                }
            } else if (live instanceof Map<?, ?> map) {
                map.forEach(add);
            } else if (live instanceof Iterable<?> elements) {
                elements.forEach(each -> add.accept(each, null));
            }
            List<Entry> next = new ArrayList<>(now.size());
            now.forEach((key, is) -> compare(seenByKey.get(key), is, 0, next));
            for (Bits key : mayBeGone) {
                if (!now.containsKey(key) && seenByKey.containsKey(key)) {
                    compare(seenByKey.get(key), null, 0, next);
                }
            }
            if (only == null) {
                seenByKey.clear();
            } else {
                mayBeGone.forEach(seenByKey::remove);
            }
            next.forEach(entry -> seenByKey.put(entry.keyBits(), entry));
        }

        /** Notes how an entry differs, and adds what is to be remembered of it to {@code next}. */
        private void compare(@Nullable Entry was, @Nullable Entry is, int index, List<Entry> next) {
            if (was != null && is != null && was.valueBits().equals(is.valueBits())) {
                next.add(was);
                return;
            }
            differences.add(new Difference(
                    index,
                    was == null,
                    is == null,
                    requireNonNull(was == null ? is : was).key(),
                    was == null ? null : valueAsSeen(was, out),
                    is == null ? null : is.value()));
            if (is != null) {
                next.add(is);
            }
        }

        private Entry entry(@Nullable Object key, @Nullable Object value) {
            return new Entry(key, bitsOf(keys, key, out), value, bitsOf(values, value, out));
        }
    }

    /** Returns the value as the callback last saw it: the kept object, or a decoded copy if the game has modified that since. */
    private @Nullable Object valueAsSeen(Entry entry, Encoder out) {
        return values == null || bitsOf(values, entry.value(), out).equals(entry.valueBits())
                ? entry.value()
                : values.read(new Decoder(entry.valueBits(), references, limits.nesting(), false));
    }

    private static Bits bitsOf(@Nullable Codec<?> codec, @Nullable Object value, Encoder out) {
        out.reset();
        if (codec != null) {
            codec.writeObject(out, value);
        }
        return out.toBits();
    }

    @Override
    public <T> void put(int property, Codec<T> codec, @Nullable T value) {
        if (property == field.indexInTable()) {
            captured = value;
        }
    }

    @Override
    public void put(int property, BooleanCodec codec, boolean value) {}

    @Override
    public void put(int property, WholeCodec codec, long value) {}

    @Override
    public void put(int property, RealCodec codec, double value) {}
}
