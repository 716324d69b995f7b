package dev.onrep.samples.fountain;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;

/** Starts the fountain sample. {@code --help} lists the flags. */
public final class Main {
    private Main() {}

    /** Runs the mode that the flags name, and exits with a status other than 0 if it fails. */
    public static void main(String[] args) {
        // The runtime's log takes two lines an entry by default.
        System.getProperties().putIfAbsent("java.util.logging.SimpleFormatter.format", "%5$s%6$s%n");
        System.exit(run(List.of(args), System.out::println, System.err::println));
    }

    static int run(List<String> args, Consumer<String> out, Consumer<String> err) {
        try {
            start(Flags.parse(args), new Narrator(out));
            return 0;
        } catch (Failure | UncheckedIOException | UnsupportedOperationException e) {
            // The last two are how QUIC reports a port that it cannot have and a platform that it cannot run on.
            new Narrator(err).line("fountain: " + e.getMessage());
            return e instanceof Failure failure ? failure.status : 1;
        }
    }

    private static void start(Flags flags, Narrator narrator) throws Failure {
        switch (flags.mode()) {
            case HELP -> Flags.HELP.lines().forEach(narrator::line);
            case DEMO -> new Demo(narrator).run();
            case STANDALONE, LISTEN, DEDICATED, CONNECT -> new Game(flags, narrator).play();
        }
    }
}
