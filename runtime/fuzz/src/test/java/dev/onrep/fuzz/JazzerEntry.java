package dev.onrep.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The class that Jazzer drives. */
public final class JazzerEntry {
    private static Target target;

    private JazzerEntry() {}

    /** Picks the target that the argument names, and puts its seeds and corpus where the fuzzer will look. */
    public static void fuzzerInitialize(String[] arguments) throws IOException {
        Targets chosen = Targets.named(arguments[0]);
        target = chosen.create();
        Path inputs = Files.createDirectories(Path.of("inputs"));
        List<byte[]> seeds = target.seeds();
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(inputs.resolve("seed-" + i), seeds.get(i));
        }
        for (Path file : chosen.corpus()) {
            Files.write(inputs.resolve(file.getFileName()), Files.readAllBytes(file));
        }
    }

    /** Throws if the input finds a fault. */
    public static void fuzzerTestOneInput(byte[] input) {
        AllocationBound.run(target, input);
    }
}
