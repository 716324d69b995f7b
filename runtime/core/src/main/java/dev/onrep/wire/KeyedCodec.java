package dev.onrep.wire;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What sets and maps share: the order of their entries, and the care that reading keys takes. */
abstract class KeyedCodec<T, K> extends CollectionCodec<T> {
    /** Inserting keys that share a hash code takes time in the square of their number, and a client picks its keys. */
    private static final int MAX_KEYS_PER_HASH = 256;

    private record Entry(Bits key, Bits value) {}

    final Codec<K> keyCodec;

    KeyedCodec(Codec<K> keys, @Nullable WireType values, int maxLength) {
        super(keys, values, maxLength);
        keyCodec = keys;
    }

    final <E> void writeKeyed(
            Encoder out, Collection<E> entries, Function<E, K> keyOf, BiConsumer<Encoder, E> writeValue) {
        if (out.mayLeaveUnsorted()) {
            out.writeVar(entries.size());
            for (E entry : entries) {
                keyCodec.write(out, keyOf.apply(entry));
                writeValue.accept(out, entry);
            }
            return;
        }
        int start = out.length();
        // Keys that differ by less than their quantization become one key; the least value is the one that stays.
        Map<Bits, Entry> byKey = newEntryMap();
        for (E entry : entries) {
            int keyStart = out.length();
            keyCodec.write(out, keyOf.apply(entry));
            int valueStart = out.length();
            writeValue.accept(out, entry);
            Entry encoded = new Entry(
                    out.slice(keyStart, valueStart - keyStart), out.slice(valueStart, out.length() - valueStart));
            checkKey(encoded.key(), out);
            byKey.merge(
                    encoded.key(), encoded, (one, other) -> one.value().compareTo(other.value()) <= 0 ? one : other);
        }
        out.truncate(start);
        byKey.values().stream().limit(writeCount(out, byKey.size())).forEach(entry -> {
            out.append(entry.key());
            out.append(entry.value());
        });
    }

    /**
     * Reads each key, and tells {@code rest} whether to keep it. A key that names an actor which this side does not hold is
     * dropped, because it would read as null.
     */
    final void readKeys(Decoder in, int count, BiConsumer<@Nullable K, Boolean> rest) {
        Map<Integer, Integer> keysPerHash = new HashMap<>();
        for (int i = 0; i < count; i++) {
            int unresolved = in.unresolved();
            K key = keyCodec.read(in);
            boolean held = in.unresolved() == unresolved;
            if (held
                    && in.finiteOnly()
                    && keysPerHash.merge(Objects.hashCode(key), 1, Integer::sum) > MAX_KEYS_PER_HASH) {
                throw new MalformedException(
                        (MAX_KEYS_PER_HASH + 1) + " keys share a hash code, over the limit of " + MAX_KEYS_PER_HASH);
            }
            rest.accept(key, held);
        }
    }
}
