package dev.onrep.wire;

/** The codecs for reference types that generated code builds on. */
public final class Codecs {
    /** The maximum length that sets no bound of its own. */
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    /** Any string. */
    public static final Codec<String> STRING = string(UNBOUNDED);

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
        return new ReferenceCodec<>(actorClass);
    }

    static String tooLong(int length, int maxLength) {
        return "the length is " + length + ", over the limit of " + maxLength;
    }
}
