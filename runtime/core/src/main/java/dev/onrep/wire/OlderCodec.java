package dev.onrep.wire;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A type as an older protocol has it. A client that speaks one holds its values so, and can thus compare them with the server's. */
final class OlderCodec<T> extends Codec<T> {
    private final Codec<T> codec;
    private final int protocol;

    OlderCodec(Codec<T> codec, int protocol) {
        this.codec = codec;
        this.protocol = protocol;
    }

    /** Writes a value in the newest protocol, and returns a reader of those bits, which it takes out of the encoder again. */
    static BitReader asNewest(WireType type, int protocol, Encoder out, Runnable write) {
        int start = out.length();
        LongConsumer remainders = out.remainders;
        out.remainders = type.keepsRemaindersAt(protocol) ? remainders : null;
        try {
            write.run();
        } finally {
            out.remainders = remainders;
        }
        return new BitReader(out.takeFrom(start));
    }

    @Override
    public boolean isImmutable() {
        return codec.isImmutable();
    }

    @Override
    boolean isRequired() {
        return codec.isRequired();
    }

    /** A newer subtype becomes null, so the flag that has been written is written again. */
    @Override
    void writePresent(Encoder out, T value) {
        out.truncate(out.length() - 1);
        new Downgrader(protocol).copy(codec, asNewest(codec, protocol, out, () -> codec.write(out, value)), out);
    }

    @Override
    @Nullable
    T readPresent(Decoder in) {
        return codec.readPresent(in.speaking(protocol));
    }

    @Override
    void skipPresent(BitReader in, int depth) {
        in.protocol = protocol;
        codec.skipPresent(in, depth);
    }

    @Override
    public TypeShape shape() {
        return TypeVersions.shapeAt(codec, protocol);
    }
}
