package dev.onrep.wire;

import java.util.UUID;

/** A UUID, in 128 bits. */
final class UuidCodec extends LeafCodec<UUID> {
    @Override
    void writePresent(Encoder out, UUID value) {
        out.writeBits(value.getMostSignificantBits(), Long.SIZE);
        out.writeBits(value.getLeastSignificantBits(), Long.SIZE);
    }

    @Override
    UUID readPresent(Decoder in) {
        return new UUID(in.readBits(Long.SIZE), in.readBits(Long.SIZE));
    }

    @Override
    void skipPresent(BitReader in, int depth) {
        in.skip(2 * Long.SIZE);
    }

    @Override
    void describe(Description description) {
        description.add("UUID");
    }
}
