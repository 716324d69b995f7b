package dev.onrep.wire;

import dev.onrep.codec.NetCodec;
import dev.onrep.codec.NetInput;
import dev.onrep.codec.NetOutput;

/** A user's codec, with a length in front of what it writes, so that a value can be passed over without running it. */
final class CustomCodec<T> extends Codec<T> {
    private final NetCodec<T> codec;
    private final String name;

    CustomCodec(NetCodec<T> codec, String name) {
        this.codec = codec;
        this.name = name;
    }

    @Override
    public boolean isImmutable() {
        return false;
    }

    @Override
    void writePresent(Encoder out, T value) {
        int start = out.length();
        codec.write(new Output(out), value);
        Bits written = out.takeFrom(start);
        out.writeVar(written.length());
        out.append(written);
    }

    @Override
    T readPresent(Decoder in) {
        Decoder own = in.split(in.readCount(1));
        T value = codec.read(new Input(own));
        if (value == null || own.remaining() != 0) {
            throw new MalformedException(name + ".read "
                    + (value == null ? "returned null" : "left " + own.remaining() + " of the bits that write wrote"));
        }
        return value;
    }

    @Override
    void skipPresent(BitReader in, int depth) {
        in.skip(in.readCount(1));
    }

    @Override
    protected void copy(T source, T target) {
        codec.copy(source, target);
    }

    @Override
    public TypeShape shape() {
        return new TypeShape.Custom(name);
    }

    private static int bitCount(int count) {
        if (count < 0 || count > Long.SIZE) {
            throw new IllegalArgumentException("the count of bits is " + count + ", outside the range 0 to 64");
        }
        return count;
    }

    /** Saves and replays store these bits as they are, so no method here may ever change what it writes. */
    private record Output(Encoder out) implements NetOutput {
        @Override
        public void writeBoolean(boolean value) {
            out.writeBoolean(value);
        }

        @Override
        public void writeBits(long value, int count) {
            out.writeBits(value, bitCount(count));
        }

        @Override
        public void writeInt(int value) {
            WholeCodec.INT.write(out, value);
        }

        @Override
        public void writeLong(long value) {
            WholeCodec.LONG.write(out, value);
        }

        @Override
        public void writeFloat(float value) {
            RealCodec.FLOAT.write(out, value);
        }

        @Override
        public void writeDouble(double value) {
            RealCodec.DOUBLE.write(out, value);
        }

        @Override
        public void writeString(String value) {
            out.writeString(value);
        }

        @Override
        public void writeBytes(byte[] value) {
            out.writeVar(value.length);
            out.writeBytes(value, 0, value.length);
        }

        @Override
        public void writeLength(int length) {
            out.writeVar(length);
        }
    }

    private record Input(Decoder in) implements NetInput {
        @Override
        public boolean readBoolean() {
            return in.readBoolean();
        }

        @Override
        public long readBits(int count) {
            return in.readBits(bitCount(count));
        }

        @Override
        public int readInt() {
            return (int) WholeCodec.INT.read(in);
        }

        @Override
        public long readLong() {
            return WholeCodec.LONG.read(in);
        }

        @Override
        public float readFloat() {
            return (float) RealCodec.FLOAT.read(in);
        }

        @Override
        public double readDouble() {
            return RealCodec.DOUBLE.read(in);
        }

        @Override
        public String readString() {
            return in.readString();
        }

        @Override
        public byte[] readBytes() {
            return in.readBytes(in.readCount(8));
        }

        @Override
        public int readLength() {
            return in.readCount(1);
        }
    }
}
