package dev.onrep.internal.platform;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Copies 64-bit words to and from bytes, the least significant byte first. */
public final class Words {
    /** As method handles, because Android's compiler objects to a call on a VarHandle even where it is never made. */
    @JvmOnly
    private static final class View {
        static final MethodHandle GET = of(VarHandle.AccessMode.GET);
        static final MethodHandle SET = of(VarHandle.AccessMode.SET);

        private static MethodHandle of(VarHandle.AccessMode mode) {
            return MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN)
                    .toMethodHandle(mode);
        }

        static void read(byte[] bytes, long[] words, int count) {
            try {
                for (int i = 0; i < count; i++) {
                    words[i] = (long) GET.invokeExact(bytes, i << 3);
                }
            } catch (Throwable e) {
                throw Platform.unchecked(e);
            }
        }

        static void write(long[] words, byte[] bytes, int count) {
            try {
                for (int i = 0; i < count; i++) {
                    SET.invokeExact(bytes, i << 3, words[i]);
                }
            } catch (Throwable e) {
                throw Platform.unchecked(e);
            }
        }
    }

    private Words() {}

    public static void fromBytes(byte[] bytes, long[] words, int count) {
        if (Platform.JVM) {
            View.read(bytes, words, count);
            return;
        }
        for (int i = 0; i < count << 3; i++) {
            words[i >>> 3] = (words[i >>> 3] >>> 8) | ((long) bytes[i] << 56);
        }
    }

    public static void toBytes(long[] words, byte[] bytes, int count) {
        if (Platform.JVM) {
            View.write(words, bytes, count);
            return;
        }
        for (int i = 0; i < count << 3; i++) {
            bytes[i] = (byte) (words[i >>> 3] >>> (i << 3));
        }
    }
}
