package dev.onrep.internal.state;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.CollectionCodec;
import dev.onrep.wire.MalformedException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a collection that have changed since some baseline. It brings any state from that baseline on up to date.
 *
 * @param length the new length of a list or array, and otherwise 0
 * @param entries the new value for each key, or empty for a key that was removed from a set or map
 */
public record CollectionDelta(CollectionCodec<?> codec, int length, NavigableMap<Bits, Optional<Bits>> entries) {
    public static CollectionDelta read(CollectionCodec<?> codec, BitReader in) {
        NavigableMap<Bits, Optional<Bits>> entries = new TreeMap<>();
        if (codec.keys() != null) {
            while (in.readBoolean()) {
                Bits key = EntryCursor.read(codec.keys(), in);
                entries.put(
                        key, in.readBoolean() ? Optional.of(EntryCursor.read(codec.values(), in)) : Optional.empty());
            }
            return new CollectionDelta(codec, 0, entries);
        }
        int length = in.readVar(Integer.MAX_VALUE, "a list's length");
        long position = -1;
        for (int gap; (gap = in.readSmall()) != 0; ) {
            position += gap;
            if (position >= length) {
                throw new MalformedException("index " + position + " is outside a list of " + length);
            }
            entries.put(EntryCursor.positionKey((int) position), Optional.of(EntryCursor.read(codec.values(), in)));
        }
        return new CollectionDelta(codec, length, entries);
    }

    public void write(BitWriter out) {
        if (codec.keys() != null) {
            entries.forEach((key, value) -> {
                out.writeBoolean(true);
                out.append(key);
                out.writeBoolean(value.isPresent());
                value.ifPresent(out::append);
            });
            out.writeBoolean(false);
            return;
        }
        out.writeVar(length);
        int previous = -1;
        for (Map.Entry<Bits, Optional<Bits>> entry :
                entries.headMap(EntryCursor.positionKey(length)).entrySet()) {
            int position = entry.getKey().toInt();
            out.writeSmall(position - previous);
            out.append(entry.getValue().orElseThrow());
            previous = position;
        }
        out.writeSmall(0);
    }

    /** {@return the whole collection that results} */
    public Bits applyTo(@Nullable Bits collection) {
        if (collection == null || collection.equals(Bits.NULL)) {
            throw new MalformedException("a change comes for a collection that was never sent");
        }
        boolean keyed = codec.keys() != null;
        EntryCursor old = new EntryCursor(codec, collection);
        BitWriter body = new BitWriter(collection.length());
        int count = 0;
        for (Map.Entry<Bits, Optional<Bits>> change = entries.firstEntry();
                (change != null || old.hasEntry()) && (keyed || count < length); ) {
            int order = change == null ? -1 : old.hasEntry() ? old.compareKey(change.getKey()) : 1;
            if (change == null || order < 0) {
                old.copyEntryTo(body);
                count++;
            } else {
                if (change.getValue().isPresent()) {
                    body.append(keyed ? change.getKey() : Bits.EMPTY);
                    body.append(change.getValue().get());
                    count++;
                }
                change = entries.higherEntry(change.getKey());
            }
            if (order <= 0) {
                old.advance();
            }
        }
        if (!keyed && count != length) {
            throw new MalformedException("a change leaves " + count + " elements in a list of " + length);
        }
        BitWriter whole = new BitWriter(body.length() + Long.SIZE);
        whole.writeBoolean(true);
        whole.writeVar(count);
        whole.append(body);
        return whole.toBits();
    }
}
