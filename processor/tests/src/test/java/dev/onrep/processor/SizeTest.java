package dev.onrep.processor;

import static dev.onrep.processor.Javac.compileDoor;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SizeTest {
    private static final String COSTLY =
            "@ReplicatedUsing(value = \"r#\", onServer = true) @Quantized(value = #.5, min = 0, max = 1e6) private float f#; private void r#(float p) {}";

    @Test
    void largestClassAllowedCompiles() throws Exception {
        Outcome outcome = compileDoor("void r(float p) {}"
                + repeat(2000, "@ReplicatedUsing(value = \"r\", onServer = true) private float f#;")
                + repeat(800, "@Server(reliable = true) abstract void c#(int x); void c#_Implementation(int x) {}"));

        assertThat(outcome.fieldTypes()).hasSize(2000);
    }

    @Test
    void costlyFieldsCompileUpToOurOwnLimit() throws Exception {
        assertThat(compileDoor(repeat(878, COSTLY)).fieldTypes()).hasSize(878);
        compileDoor(repeat(879, COSTLY)).failsWith("class Door", "TooLarge", "over the limit of 65000");
    }

    @Test
    void smoothedMethodsCompileUpToOurOwnLimit() throws Exception {
        String field = "@Replicated float aim;";
        String method = "@Smoothed(value = \"aim\", wrap = #.5) abstract float aim#(double time);";

        assertThat(compileDoor(field + repeat(2707, method))
                        .table("game.Door_Replication")
                        .smoothedFields())
                .hasSize(2707);
        compileDoor(field + repeat(2708, method)).failsWith("class Door", "TooLarge", "over the limit of 65000");
    }

    @Test
    void tooManyFieldsIsOurError() {
        compileDoor(repeat(2001, "@Replicated int f#;"))
                .failsWith("class Door", "TooLarge", "2001 replicated fields, over the limit of 2000");
    }

    private static String repeat(int count, String member) {
        return IntStream.range(0, count)
                .mapToObj(i -> member.replace("#", Integer.toString(i)))
                .collect(Collectors.joining("\n"));
    }
}
