package dev.onrep.wire;

import org.jspecify.annotations.Nullable;

/** What {@link OlderCodec} is for other types. It is a collection codec itself, so that it takes edits. */
final class OlderCollectionCodec<T> extends CollectionCodec<T> {
    private final CollectionCodec<T> codec;
    private final int protocol;

    OlderCollectionCodec(CollectionCodec<T> codec, int protocol) {
        super(at(codec.keys(), protocol), at(codec.values(), protocol), codec);
        this.codec = codec;
        this.protocol = protocol;
    }

    private static @Nullable WireType at(@Nullable WireType type, int protocol) {
        return type == null ? null : type.at(protocol);
    }

    @Override
    public Object entriesOf(Object value) {
        return codec.entriesOf(value);
    }

    @Override
    boolean canFill() {
        return codec.canFill();
    }

    @Override
    void writeEntries(Encoder out, T collection) {
        BitReader in = OlderCodec.asNewest(codec, protocol, out, () -> codec.writeEntries(out, collection));
        new Downgrader(protocol).copyEntries(codec, in, out);
    }

    @Override
    T readEntries(Decoder in, int count) {
        return codec.readEntries(in.speaking(protocol), count);
    }

    @Override
    public TypeShape shape() {
        return TypeVersions.shapeAt(codec, protocol);
    }
}
