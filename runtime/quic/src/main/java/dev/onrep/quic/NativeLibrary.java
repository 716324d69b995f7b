package dev.onrep.quic;

import io.netty.handler.codec.quic.Quic;

/** Turns a missing native library into a message that names the platform and the cures. */
final class NativeLibrary {
    private NativeLibrary() {}

    static void require() {
        if (Quic.isAvailable()) {
            return;
        }
        String cure = NativeLibrary.class.getModule().isNamed()
                ? "put its netty-codec-native-quic jar on the module path and name it in --add-modules"
                : "put its netty-codec-native-quic jar on the class path";
        throw new UnsupportedOperationException(
                "The native QUIC library did not load on " + System.getProperty("os.name") + " "
                        + System.getProperty("os.arch") + ". It exists for Linux (glibc) and macOS on x86-64 and"
                        + " AArch64, and for Windows on x86-64. On one of those, " + cure
                        + ", and if programs may not run from the temporary folder, set -Dio.netty.native.workdir.",
                Quic.unavailabilityCause());
    }
}
