package dev.onrep.internal.protocol;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.WireType;
import java.util.Optional;

/** The protocols that one side can speak. */
public record Protocols(int oldest, int newest) {
    static final Protocols FIRST_ONLY = new Protocols(WireType.FIRST_PROTOCOL, WireType.FIRST_PROTOCOL);

    /** A server encodes its updates once for each protocol in use, and its clients choose which those are. */
    public static final int MOST = 32;

    static Protocols read(BitReader in) {
        int newest = in.readVar(Integer.MAX_VALUE, "the protocol");
        return new Protocols(in.readVar(newest, "the oldest protocol"), newest);
    }

    void write(BitWriter out) {
        out.writeVar(newest);
        out.writeVar(oldest);
    }

    public boolean includes(int protocol) {
        return protocol >= oldest && protocol <= newest;
    }

    /** {@return the protocol that this side and another would speak} */
    public int commonWith(Protocols other) {
        return Math.min(newest, other.newest);
    }

    /** {@return why a server with these cannot take a client, if it cannot} */
    public Optional<String> refusalOf(Protocols client) {
        if (client.newest < oldest) {
            return Optional.of("The client must be updated: it speaks protocol " + client.newest
                    + " of the game, and the server needs " + oldest + " or later.");
        }
        return newest < client.oldest
                ? Optional.of("The server must be updated: it speaks protocol " + newest
                        + " of the game, and the client needs " + client.oldest + " or later.")
                : Optional.empty();
    }
}
