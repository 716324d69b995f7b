package dev.onrep.fuzz;

import dev.onrep.annotations.SerializedWith;
import dev.onrep.codec.NetCodec;
import dev.onrep.codec.NetInput;
import dev.onrep.codec.NetOutput;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A value with a codec of its own, which uses each method of {@link NetInput}. */
@SerializedWith(Stamp.Format.class)
record Stamp(
        boolean flag,
        int small,
        long large,
        float single,
        double wide,
        String text,
        List<Byte> bytes,
        List<Integer> counts) {
    static final class Format implements NetCodec<Stamp> {
        @Override
        public void write(NetOutput out, Stamp value) {
            out.writeBoolean(value.flag);
            out.writeBits(value.small, 5);
            out.writeLong(value.large);
            out.writeFloat(value.single);
            out.writeDouble(value.wide);
            out.writeString(value.text);
            byte[] raw = new byte[value.bytes.size()];
            for (int i = 0; i < raw.length; i++) {
                raw[i] = value.bytes.get(i);
            }
            out.writeBytes(raw);
            out.writeLength(value.counts.size());
            value.counts.forEach(out::writeInt);
        }

        @Override
        public Stamp read(NetInput in) {
            return new Stamp(
                    in.readBoolean(),
                    (int) in.readBits(5),
                    in.readLong(),
                    in.readFloat(),
                    in.readDouble(),
                    in.readString(),
                    boxed(in.readBytes()),
                    readCounts(in));
        }

        private static List<Byte> boxed(byte[] raw) {
            return IntStream.range(0, raw.length).mapToObj(i -> raw[i]).toList();
        }

        private static List<Integer> readCounts(NetInput in) {
            int[] counts = new int[in.readLength()];
            Arrays.setAll(counts, i -> in.readInt());
            return Arrays.stream(counts).boxed().toList();
        }
    }
}
