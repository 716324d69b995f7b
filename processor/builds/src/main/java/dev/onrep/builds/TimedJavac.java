package dev.onrep.builds;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** Runs javac in a JVM of its own, which reports its CPU time because a parent cannot ask once it has exited. */
final class TimedJavac {
    /** Seconds from start to exit, and seconds of CPU on all threads. */
    record Cost(double wall, double cpu) {}

    private TimedJavac() {}

    static Cost measure(Path argumentFile) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx4g",
                        "-cp",
                        System.getProperty("java.class.path"),
                        TimedJavac.class.getName(),
                        "@" + argumentFile)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String cpuMillis = new String(process.getInputStream().readAllBytes(), StandardCharsets.US_ASCII);
        if (process.waitFor() != 0) {
            throw new IOException("javac failed on " + argumentFile);
        }
        return new Cost((System.nanoTime() - start) / 1e9, Long.parseLong(cpuMillis.strip()) / 1e3);
    }

    public static void main(String[] args) {
        int status = ToolProvider.findFirst("javac").orElseThrow().run(System.err, System.err, args);
        System.out.println(
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis());
        System.exit(status);
    }
}
