package dev.onrep.wire;

import dev.onrep.internal.platform.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A growing string of bits, filled from the least significant bit of each byte. Reuse allocates nothing. The runtime
 * writes packets with it, and generated code knows it only as an {@link Encoder}. Games do not use it.
 */
public sealed class BitWriter permits Encoder {
    static final int VAR_WIDTH_BITS = 5;
    static final int VAR_ESCAPE = 31;

    /** The bits beyond the end are zero in the last word in use, so that a write can OR into it. */
    long[] words;

    private int length;

    /** Starts empty. */
    public BitWriter() {
        this(128);
    }

    /** Starts empty, with room for so many bits. */
    public BitWriter(int bits) {
        words = new long[bits / 64 + 2];
    }

    /** {@return the number of bits written} */
    public final int length() {
        return length;
    }

    /** {@return the number of bytes that hold the bits written} */
    public final int byteLength() {
        return (length + 7) >>> 3;
    }

    /** Forgets everything after the first {@code bits}. */
    public final void truncate(int bits) {
        length = bits;
        words[bits >>> 6] &= (1L << bits) - 1;
    }

    /** Writes one bit. */
    public final void writeBoolean(boolean value) {
        put(value ? 1 : 0, 1);
    }

    /** Writes the lowest {@code count} bits of a value, from 0 to 64. */
    public final void writeBits(long value, int count) {
        put(count == 0 ? 0 : value & (-1L >>> -count), count);
    }

    /** Like {@link #writeBits}, for a value that has no bits above those. */
    public final void put(long value, int count) {
        int index = length >>> 6;
        if (index + 1 >= words.length) {
            grow(index + 1);
        }
        words[index] |= value << length;
        words[index + 1] = value >>> 1 >>> ~length;
        length += count;
    }

    private void grow(int index) {
        beforeGrowing();
        words = Arrays.copyOf(words, Math.max(index + 1, 2 * words.length));
    }

    void beforeGrowing() {}

    /** Writes an unsigned number of any size: one bit for zero, otherwise five more than its width. */
    public final void writeVar(long value) {
        writeBoolean(value != 0);
        if (value != 0) {
            int top = 63 - Long.numberOfLeadingZeros(value);
            writeBits(Math.min(top, VAR_ESCAPE), VAR_WIDTH_BITS);
            writeBits(value, top < VAR_ESCAPE ? top : 64);
        }
    }

    /** Writes a number that is usually near zero, on either side. */
    public final void writeSignedVar(long value) {
        writeVar((value << 1) ^ (value >> 63));
    }

    /** Writes a number that is not negative and usually tiny, such as a gap, as an Elias gamma code. */
    public final void writeSmall(int value) {
        put(smallCode(value), smallLength(value));
    }

    /** {@return the bits that {@link #writeSmall} writes} */
    public static long smallCode(int value) {
        int length = smallLength(value);
        return ((2L * value + 3) << (length / 2)) & ((1L << length) - 1);
    }

    /** {@return how many bits {@link #writeSmall} writes} */
    public static int smallLength(int value) {
        return 2 * (63 - Long.numberOfLeadingZeros(value + 1L)) + 1;
    }

    /** Writes a length and then UTF-8. ASCII allocates nothing. */
    public final void writeString(String value) {
        int start = length;
        writeVar(value.length());
        for (int i = 0; i < value.length(); i++) {
            if (value.charAt(i) > 0x7F) {
                byte[] utf8 = value.getBytes(StandardCharsets.UTF_8);
                truncate(start);
                writeVar(utf8.length);
                writeBytes(utf8, 0, utf8.length);
                return;
            }
            writeBits(value.charAt(i), 8);
        }
    }

    /** Writes bytes, without their count. */
    public final void writeBytes(byte[] bytes, int from, int count) {
        int at = from;
        for (; at + Long.BYTES <= from + count; at += Long.BYTES) {
            put(Words.get(bytes, at), Long.SIZE);
        }
        for (; at < from + count; at++) {
            put(bytes[at] & 0xFF, Byte.SIZE);
        }
    }

    /** Writes bits, without their count. */
    public final void append(Bits bits) {
        append(bits.words, 0, bits.length());
    }

    /** Writes a part of some bits. */
    public final void append(Bits bits, int from, int count) {
        append(bits.words, from, count);
    }

    /** Writes all that another writer holds. */
    public final void append(BitWriter source) {
        append(source.words, 0, source.length);
    }

    /** Writes a part of what another writer holds. */
    public final void append(BitWriter source, int from, int count) {
        append(source.words, from, count);
    }

    final void append(long[] source, int from, int count) {
        int whole = (from & 63) == 0 ? count >>> 6 : 0;
        int index = length >>> 6;
        if (index + whole + 1 >= words.length) {
            grow(index + whole + 1);
        }
        long carry = words[index];
        for (int i = 0; i < whole; i++) {
            long word = source[(from >>> 6) + i];
            words[index + i] = carry | (word << length);
            carry = word >>> 1 >>> ~length;
        }
        words[index + whole] = carry;
        length += whole << 6;
        for (int done = whole << 6; done < count; done += 64) {
            int step = Math.min(64, count - done);
            put(Bits.peek(source, from + done, step), step);
        }
    }

    /** {@return a copy of all that was written} */
    public final Bits toBits() {
        return slice(0, length);
    }

    /** Returns a copy of a part. */
    final Bits slice(int from, int count) {
        return Bits.copyOf(words, from, count);
    }

    /** Removes and returns all that was written since an earlier {@link #length}. */
    final Bits takeFrom(int start) {
        Bits taken = slice(start, length - start);
        truncate(start);
        return taken;
    }

    /** {@return whether exactly these bits were written} */
    public final boolean matches(Bits bits) {
        return length == bits.length() && matches(0, bits.words, 0, length);
    }

    /** {@return whether a part equals a part of another writer} */
    public final boolean matches(int from, BitWriter other, int otherFrom, int count) {
        return matches(from, other.words, otherFrom, count);
    }

    private boolean matches(int from, long[] other, int otherFrom, int count) {
        for (int done = 0; done < count; done += 64) {
            int step = Math.min(64, count - done);
            if (Bits.peek(words, from + done, step) != Bits.peek(other, otherFrom + done, step)) {
                return false;
            }
        }
        return true;
    }

    /** Copies {@link #byteLength} bytes into an array from an offset on, with zeros after the last bit. */
    public final void copyTo(byte[] target, int offset) {
        int whole = length >>> 6;
        for (int i = 0; i < whole; i++) {
            Words.set(target, offset + (i << 3), words[i]);
        }
        long rest = words[whole];
        for (int i = whole << 3; i < byteLength(); i++, rest >>>= 8) {
            target[offset + i] = (byte) rest;
        }
    }

    /** {@return the bits as bytes, with zeros after the last bit} */
    public final byte[] toBytes() {
        byte[] bytes = new byte[byteLength()];
        copyTo(bytes, 0);
        return bytes;
    }
}
