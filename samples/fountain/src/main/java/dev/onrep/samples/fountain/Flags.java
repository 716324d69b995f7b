package dev.onrep.samples.fountain;

import dev.onrep.samples.flags.CommandLine;
import java.util.List;

/**
 * The command line, checked.
 *
 * @param invite empty unless the mode is {@link Mode#CONNECT}
 * @param seconds how long to play, or 0 for no limit
 */
record Flags(Mode mode, String invite, String name, String bind, int port, String host, int seconds) {
    static final String HELP = """
            Usage: java -jar fountain.jar MODE [SETTINGS]

            Modes:
              --demo            run a server and two clients on loopback, compare them and exit
              --standalone      play alone, without a network
              --listen          play, and serve other players
              --dedicated       serve players
              --connect INVITE  join the server that printed the invite
              --help            print this

            Settings:
              --name NAME       the player's name (default: Visitor)
              --bind ADDRESS    where a server listens (default: 127.0.0.1; 0.0.0.0 for every address)
              --port PORT       its UDP port (default: 7777; 0 for any free one)
              --host HOST       the name or address to put in its invite (default: that of --bind)
              --seconds N       stop after playing this long (default: run until Ctrl-C)

            Each player tosses a coin every two seconds.
            Exit status: 0 for success, 1 for a failure, 2 for bad flags.
            """;

    private static final int MOST_NAME_CHARS = 64;
    private static final List<String> SWITCHES = List.of("--demo", "--standalone", "--listen", "--dedicated", "--help");
    private static final List<String> VALUED =
            List.of("--connect", "--name", "--bind", "--port", "--host", "--seconds");

    static Flags parse(List<String> args) throws Failure {
        try {
            CommandLine given = new CommandLine(args, SWITCHES, VALUED);
            return of(modeOf(given), given);
        } catch (IllegalArgumentException e) {
            throw Failure.usage(String.valueOf(e.getMessage()));
        }
    }

    private static Mode modeOf(CommandLine given) throws Failure {
        List<Mode> modes = given.flags().stream()
                .flatMap(flag -> Mode.ofFlag(flag).stream())
                .toList();
        if (modes.isEmpty()) {
            throw Failure.usage("Choose a mode, such as --demo. --help lists them.");
        } else if (modes.size() > 1) {
            throw Failure.usage("Choose one mode, not " + modes.get(0).flag() + " and "
                    + modes.get(1).flag() + ".");
        }
        return modes.get(0);
    }

    private static Flags of(Mode mode, CommandLine given) throws Failure {
        for (String flag : given.flags()) {
            if (!flag.equals(mode.flag()) && !mode.settings().contains(flag)) {
                throw Failure.usage(flag + " does not apply to " + mode.flag() + ".");
            } else if (VALUED.contains(flag) && given.text(flag, "").isBlank()) {
                throw Failure.usage(flag + " needs a value.");
            }
        }
        String name = given.text("--name", "Visitor");
        if (name.length() > MOST_NAME_CHARS) {
            throw Failure.usage(
                    "--name has " + name.length() + " characters, over the limit of " + MOST_NAME_CHARS + ".");
        }
        String bind = given.text("--bind", "127.0.0.1");
        int port = given.number("--port", "7777", "", 0, 65_535);
        int seconds = given.has("--seconds") ? given.number("--seconds", "", "s", 1, 1_000_000) : 0;
        return new Flags(mode, given.text("--connect", ""), name, bind, port, given.text("--host", bind), seconds);
    }
}
