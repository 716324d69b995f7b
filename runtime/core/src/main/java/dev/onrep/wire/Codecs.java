package dev.onrep.wire;

import dev.onrep.codec.NetCodec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** The codecs for reference types that generated code builds on. */
public final class Codecs {
    /** The maximum length that sets no bound of its own. */
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    /** Any string. */
    public static final Codec<String> STRING = string(UNBOUNDED);

    /** Any UUID. */
    public static final Codec<UUID> UNIQUE_ID = new UuidCodec();

    private Codecs() {}

    /** {@return a codec for strings of at most {@code maxLength} chars} */
    public static Codec<String> string(int maxLength) {
        return new StringCodec(maxLength);
    }

    /** {@return a codec for an enum, given its {@code values()}} */
    public static <E extends Enum<E>> Codec<E> enumOf(E[] constants) {
        return new EnumCodec<>(constants);
    }

    /** {@return a codec for references to actors of a class} */
    public static <T> Codec<T> reference(Class<T> actorClass) {
        return new ReferenceCodec<>(actorClass, false);
    }

    /** {@return a codec for references to components of a class} */
    public static <T> Codec<T> componentReference(Class<T> componentClass) {
        return new ReferenceCodec<>(componentClass, true);
    }

    /** {@return a codec for a list of at most {@code maxLength} elements} */
    public static <E> Codec<List<E>> listOf(Codec<E> elements, int maxLength) {
        return new ListCodec<>(elements, maxLength);
    }

    /** {@return a codec for a set of at most {@code maxLength} elements} */
    public static <E> Codec<Set<E>> setOf(Codec<E> elements, int maxLength) {
        return new SetCodec<>(elements, maxLength);
    }

    /** {@return a codec for a map of at most {@code maxLength} entries} */
    public static <K, V> Codec<Map<K, V>> mapOf(Codec<K> keys, Codec<V> values, int maxLength) {
        return new MapCodec<>(keys, values, maxLength);
    }

    /** {@return a codec for a sealed interface, given each class that it permits in the order of their names} */
    public static <T> Codec<T> oneOf(List<Variant<? extends T>> variants) {
        return new SealedCodec<>(variants);
    }

    /** {@return a user's codec, given the name of its class in source, which obfuscation leaves alone} */
    public static <T> Codec<T> custom(NetCodec<T> codec, String name) {
        return new CustomCodec<>(codec, name);
    }

    static String tooLong(int length, int maxLength) {
        return "the length is " + length + ", over the limit of " + maxLength;
    }
}
