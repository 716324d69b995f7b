package dev.onrep.quic;

import io.netty.util.internal.PlatformDependent;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** What the process holds at one moment. Resident memory is 0 except on Linux. */
record SoakSample(long heapKib, long directKib, long threads, long residentKib) {
    private static final long SLACK_KIB = 512;

    static SoakSample take() throws IOException {
        System.gc();
        long heap = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getCollectionUsage() != null)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
        // Netty counts what it allocates past the JDK, and gives -1 if it allocates nothing that way.
        long direct = Math.max(0, PlatformDependent.usedDirectMemory())
                + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                        .mapToLong(BufferPoolMXBean::getMemoryUsed)
                        .sum();
        return new SoakSample(
                heap / 1024, direct / 1024, ManagementFactory.getThreadMXBean().getThreadCount(), readResidentKib());
    }

    /** {@return each measure that is higher in the last quarter of a run than in the second, by the medians} */
    static List<String> growth(List<SoakSample> run) {
        List<String> found = new ArrayList<>();
        compare(run, "heap (KiB)", SoakSample::heapKib, SLACK_KIB, found);
        compare(run, "direct memory (KiB)", SoakSample::directKib, SLACK_KIB, found);
        compare(run, "threads", SoakSample::threads, 0, found);
        return found;
    }

    private static void compare(
            List<SoakSample> run, String name, ToLongFunction<SoakSample> measure, long slack, List<String> found) {
        int quarter = run.size() / 4;
        long before = median(run.subList(quarter, 2 * quarter), measure);
        long after = median(run.subList(run.size() - quarter, run.size()), measure);
        if (after > before + slack) {
            found.add(name + " grew from " + before + " to " + after);
        }
    }

    private static long median(List<SoakSample> samples, ToLongFunction<SoakSample> measure) {
        return samples.stream().mapToLong(measure).sorted().toArray()[samples.size() / 2];
    }

    private static long readResidentKib() throws IOException {
        Path status = Path.of("/proc/self/status");
        if (!Files.exists(status)) {
            return 0;
        }
        return Files.readAllLines(status).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
