package dev.onrep.samples.flags;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class CommandLineTest {
    @ParameterizedTest
    @ValueSource(strings = {"--lag 70", "--lag=70", "--lag 70ms", "--lag 5 --listen --lag=70", "--lag 70\r"})
    void numberIsReadHoweverItIsWritten(String line) {
        assertThat(lag(line)).isEqualTo(70);
    }

    @Test
    void valueMayLookLikeAnything() {
        assertThat(read("--name=a=b").text("--name", "")).isEqualTo("a=b");
        assertThat(read("--name --x--").text("--name", "")).isEqualTo("--x--");
        assertThat(read("--name=--listen").text("--name", "")).isEqualTo("--listen");
    }

    @Test
    void helpWinsOverMistakes() {
        assertThat(read("--loud --lag --help").flags()).containsExactly("--help");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--loud=1 | There is no flag --loud. --help lists them.",
                "--a\u001bb | There is no flag --a?b. --help lists them.",
                "--lag | --lag needs a value.",
                "--name --lag=1 | --name needs a value.",
                "--listen=false | --listen takes no value.",
                "--lag= | --lag is \"\", but must be a whole number from 0 to 100.",
                "--lag 101 | --lag is 101, but must be a whole number from 0 to 100."
            })
    void mistakeIsNamed(String line, String message) {
        assertThatIllegalArgumentException().isThrownBy(() -> lag(line)).withMessage(message);
    }

    private static int lag(String line) {
        return read(line).number("--lag", "0", "ms", 0, 100);
    }

    private static CommandLine read(String line) {
        return new CommandLine(List.of(line.split(" ")), List.of("--listen"), List.of("--lag", "--name"));
    }
}
