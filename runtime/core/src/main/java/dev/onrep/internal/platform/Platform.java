package dev.onrep.internal.platform;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/** Stands in for the small parts of the JDK that Android API 26 or a browser lacks. */
public final class Platform {
    /** A constant, so that the JIT drops the branch that is not taken. */
    public static final boolean JVM = isJvm();

    private static final Collector<Object, ?, List<Object>> TO_FIXED_LIST =
            Collectors.collectingAndThen(Collectors.toList(), Collections::unmodifiableList);

    private Platform() {}

    /** Android's present runtime still goes by its first one's name. */
    @JvmOnly
    private static boolean isJvm() {
        return !"Dalvik".equals(System.getProperty("java.vm.name"));
    }

    /** {@return what does the job of {@code Stream.toList}} */
    @SuppressWarnings("unchecked") // It keeps no state, and never looks at an element.
    public static <T> Collector<T, ?, List<T>> toFixedList() {
        return (Collector<T, ?, List<T>>) (Collector<?, ?, ?>) TO_FIXED_LIST;
    }

    /** {@return the text without white space at either end} */
    public static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && Character.isWhitespace(text.charAt(start))) {
            start++;
        }
        while (start < end && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** {@return how far into two ranges of words they first differ, or -1} */
    public static int mismatch(long[] first, int from, long[] second, int secondFrom, int length) {
        if (JVM) {
            return vectorMismatch(first, from, from + length, second, secondFrom, secondFrom + length);
        }
        for (int i = 0; i < length; i++) {
            if (first[from + i] != second[secondFrom + i]) {
                return i;
            }
        }
        return -1;
    }

    /** {@return how far into two ranges of primitives of one type they first differ, or -1} */
    public static int mismatch(Object first, int from, Object second, int secondFrom, int length) {
        if (JVM) {
            return vectorMismatch(first, from, from + length, second, secondFrom, secondFrom + length);
        }
        for (int i = 0; i < length; i++) {
            if (!Array.get(first, from + i).equals(Array.get(second, secondFrom + i))) {
                return i;
            }
        }
        return -1;
    }

    @JvmOnly
    private static int vectorMismatch(long[] first, int from, int to, long[] second, int secondFrom, int secondTo) {
        return Arrays.mismatch(first, from, to, second, secondFrom, secondTo);
    }

    @JvmOnly
    private static int vectorMismatch(Object first, int from, int to, Object second, int secondFrom, int secondTo) {
        if (first instanceof long[] longs) {
            return Arrays.mismatch(longs, from, to, (long[]) second, secondFrom, secondTo);
        } else if (first instanceof int[] ints) {
            return Arrays.mismatch(ints, from, to, (int[]) second, secondFrom, secondTo);
        } else if (first instanceof byte[] bytes) {
            return Arrays.mismatch(bytes, from, to, (byte[]) second, secondFrom, secondTo);
        } else if (first instanceof float[] floats) {
            return Arrays.mismatch(floats, from, to, (float[]) second, secondFrom, secondTo);
        } else if (first instanceof short[] shorts) {
            return Arrays.mismatch(shorts, from, to, (short[]) second, secondFrom, secondTo);
        } else if (first instanceof double[] doubles) {
            return Arrays.mismatch(doubles, from, to, (double[]) second, secondFrom, secondTo);
        } else if (first instanceof char[] chars) {
            return Arrays.mismatch(chars, from, to, (char[]) second, secondFrom, secondTo);
        }
        return Arrays.mismatch((boolean[]) first, from, to, (boolean[]) second, secondFrom, secondTo);
    }

    /** {@return what a handle that declares nothing has thrown, unless that is an error, which it throws} */
    public static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return (RuntimeException) thrown;
    }
}
