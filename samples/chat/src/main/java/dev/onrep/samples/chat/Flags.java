package dev.onrep.samples.chat;

import dev.onrep.samples.flags.CommandLine;
import java.util.List;
import java.util.Set;

/** The command line: one mode, and the flags that take a value. */
record Flags(String mode, CommandLine given) {
    static final String HELP = """
            Usage: java -jar chat.jar MODE [FLAGS]

              --listen           host a room and chat in it
              --dedicated        host a room without joining it
              --connect INVITE   join a room
              --help             show this

              --name NAME        your name, unless dedicated
              --password TEXT    the room's password
              --port PORT        the UDP port to host on (7777)
              --bind ADDRESS     the address to host on (127.0.0.1; 0.0.0.0 for all)
              --host HOST        the host that the invite names (the bound address)
            """;

    private static final Set<String> MODES = Set.of("--listen", "--dedicated", "--connect", "--help");
    private static final Set<String> SWITCHES = Set.of("--listen", "--dedicated", "--help");
    private static final Set<String> VALUED = Set.of("--connect", "--name", "--password", "--port", "--bind", "--host");

    static Flags parse(List<String> args) {
        CommandLine given = new CommandLine(args, SWITCHES, VALUED);
        List<String> modes = given.flags().stream().filter(MODES::contains).toList();
        if (modes.size() != 1) {
            throw new IllegalArgumentException("Give one of --listen, --dedicated and --connect. --help says more.");
        }
        return new Flags(modes.get(0), given);
    }

    String get(String flag, String otherwise) {
        return given.text(flag, otherwise);
    }

    String name() {
        String name = get("--name", "").strip();
        ChatMode.faultOf(name).ifPresent(fault -> {
            throw new IllegalArgumentException("Give your --name. " + fault);
        });
        return name;
    }

    int port() {
        return given.number("--port", "7777", "", 0, 65_535);
    }
}
