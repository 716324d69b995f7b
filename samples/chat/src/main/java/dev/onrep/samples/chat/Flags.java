package dev.onrep.samples.chat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The command line: one mode, and the flags that take a value. */
record Flags(String mode, Map<String, String> values) {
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
    private static final Set<String> VALUED = Set.of("--connect", "--name", "--password", "--port", "--bind", "--host");

    static Flags parse(List<String> args) {
        Map<String, String> values = new HashMap<>();
        List<String> modes = new ArrayList<>();
        for (Iterator<String> each = args.iterator(); each.hasNext(); ) {
            String[] parts = each.next().split("=", 2);
            String flag = parts[0];
            if (MODES.contains(flag)) {
                modes.add(flag);
            } else if (!VALUED.contains(flag)) {
                throw new IllegalArgumentException("There is no flag " + flag + ". --help lists them.");
            }
            if (VALUED.contains(flag)) {
                if (parts.length == 1 && !each.hasNext()) {
                    throw new IllegalArgumentException(flag + " needs a value.");
                }
                values.put(flag, parts.length == 2 ? parts[1] : each.next());
            }
        }
        if (modes.size() != 1 && !modes.contains("--help")) {
            throw new IllegalArgumentException("Give one of --listen, --dedicated and --connect. --help says more.");
        }
        return new Flags(modes.contains("--help") ? "--help" : modes.get(0), values);
    }

    String get(String flag, String otherwise) {
        return values.getOrDefault(flag, otherwise);
    }

    String name() {
        String name = get("--name", "").strip();
        ChatMode.faultOf(name).ifPresent(fault -> {
            throw new IllegalArgumentException("Give your --name. " + fault);
        });
        return name;
    }

    int port() {
        String port = get("--port", "7777");
        if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > 65_535) {
            throw new IllegalArgumentException("--port is " + port + ", but must be a number from 0 to 65535.");
        }
        return Integer.parseInt(port);
    }
}
