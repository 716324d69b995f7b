package dev.onrep.internal.platform;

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

    /** Android's runtime, ART, still reports its name as Dalvik. */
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

    @JvmOnly
    private static int vectorMismatch(long[] first, int from, int to, long[] second, int secondFrom, int secondTo) {
        return Arrays.mismatch(first, from, to, second, secondFrom, secondTo);
    }

    /** {@return whether a thread is in {@code System.exit}, where it waits for the shutdown hooks and never returns} */
    @JvmOnly
    public static boolean isExiting(Thread thread) {
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (frame.getClassName().equals("java.lang.Shutdown")
                    && frame.getMethodName().equals("exit")) {
                return true;
            }
        }
        return false;
    }

    /** {@return what a handle that declares nothing has thrown, unless that is an error, which it throws} */
    public static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return (RuntimeException) thrown;
    }
}
