package dev.onrep.quic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.onrep.fuzz.Target;
import java.util.List;
import java.util.stream.Stream;

/** Text into the parser of invites, which is private to this package. Nothing is resolved or connected. */
public final class InviteTarget implements Target {
    private static final Fingerprint FINGERPRINT =
            new Fingerprint("0123456789abcdefghijklmnopqrstuv0123456789abcdefghij");

    @Override
    public List<byte[]> seeds() {
        return Stream.of("192.0.2.1", "game.example", "[2001:db8::1]", "fe80::1%eth0", "bücher.example")
                .map(host -> " " + host + ":7777/" + codeFor(host) + "\n")
                .map(text -> text.getBytes(UTF_8))
                .toList();
    }

    @Override
    public Runnable prepare(byte[] input) {
        return () -> parse(new String(input, UTF_8));
    }

    private static String codeFor(String host) {
        String invite = new Invite(Host.parse(host), 7777, FINGERPRINT).toString();
        return invite.substring(invite.lastIndexOf('/') + 1);
    }

    private static void parse(String text) {
        Invite invite;
        try {
            invite = Invite.parse(text);
        } catch (IllegalArgumentException refusal) {
            String message = refusal.getMessage();
            if (!message.startsWith("Invalid invite: ") || !message.chars().allMatch(c -> c >= ' ' && c <= '~')) {
                throw new AssertionError("The refusal is not the parser's own, in printable ASCII.", refusal);
            }
            return;
        }
        if (!Invite.parse(invite.toString()).equals(invite)) {
            throw new AssertionError(invite + " does not parse back to itself.");
        }
    }
}
