package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

/** How a program ended, and all that it printed. */
record Outcome(int status, String output) {
    /** {@return the output} Fails the test, showing it, unless the program succeeded. */
    String succeeded() {
        assertThat(status).as("the exit status after:%n%s", output).isZero();
        return output;
    }

    /** {@return the output} Fails the test if the program succeeded. */
    String failed() {
        assertThat(status).as("the exit status after:%n%s", output).isNotZero();
        return output;
    }
}
