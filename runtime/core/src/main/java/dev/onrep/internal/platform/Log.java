package dev.onrep.internal.platform;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The levels of the runtime's log. That is the JDK's, and elsewhere the error stream, which goes to Logcat or the browser's console. */
public enum Log {
    DEBUG,
    INFO,
    WARNING,
    ERROR;

    public void write(Supplier<String> line, @Nullable Throwable thrown) {
        if (Platform.JVM) {
            Jdk.write(this, line, thrown);
        } else if (this != DEBUG) {
            System.err.println("dev.onrep " + this + ": " + line.get());
            if (thrown != null) {
                thrown.printStackTrace();
            }
        }
    }

    @JvmOnly
    private static final class Jdk {
        private static final System.Logger LOGGER = System.getLogger("dev.onrep");

        static void write(Log level, Supplier<String> line, @Nullable Throwable thrown) {
            LOGGER.log(System.Logger.Level.valueOf(level.name()), line, thrown);
        }
    }
}
