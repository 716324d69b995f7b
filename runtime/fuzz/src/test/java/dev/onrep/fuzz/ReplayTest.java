package dev.onrep.fuzz;

import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs each seed and each file of the corpus once, under the same checks as the fuzzer. */
final class ReplayTest {
    private static final Duration HANG = Duration.ofSeconds(20);

    @TestFactory
    List<DynamicTest> noInputFindsAFault() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Targets each : Targets.values()) {
            Target target = each.create();
            tests.add(replay(each.label() + " seeds", target, target.seeds()));
            for (Path file : each.corpus()) {
                tests.add(replay(file.toString(), target, List.of(Files.readAllBytes(file))));
            }
        }
        return tests;
    }

    private static DynamicTest replay(String name, Target target, List<byte[]> inputs) {
        return dynamicTest(
                name,
                () -> assertTimeoutPreemptively(
                        HANG, () -> inputs.forEach(input -> AllocationBound.run(target, input))));
    }
}
