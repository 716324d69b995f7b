package dev.onrep.internal.state;

import dev.onrep.internal.base.Limits;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.MalformedException;
import java.util.HashMap;
import java.util.Map;

/** The options that a client presents at login. */
public final class LoginOptions {
    private LoginOptions() {}

    /** {@return the login message} Throws {@link IllegalArgumentException} if the options are too long. */
    public static BitWriter toMessage(Map<String, String> options) {
        BitWriter out = Message.LOGIN.begin();
        out.writeVar(options.size());
        options.forEach((key, value) -> {
            out.writeString(key);
            out.writeString(value);
        });
        if (out.byteLength() > Limits.LOGIN_BYTES) {
            throw new IllegalArgumentException(tooLong(out.byteLength()) + ". Send large data with a @Server call.");
        }
        return out;
    }

    public static Map<String, String> read(BitReader in) {
        if (in.remaining() > 8 * Limits.LOGIN_BYTES) {
            throw new MalformedException(tooLong((in.remaining() + 7) / 8));
        }
        Map<String, String> options = new HashMap<>();
        for (int left = in.readCount(2); left > 0; left--) {
            options.put(in.readString(), in.readString());
        }
        return options;
    }

    private static String tooLong(int bytes) {
        return "The options take " + bytes + " bytes, over the limit of " + Limits.LOGIN_BYTES;
    }
}
