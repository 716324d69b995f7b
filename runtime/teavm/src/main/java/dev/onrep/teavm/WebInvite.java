package dev.onrep.teavm;

import dev.onrep.internal.peer.PastedInvite;
import dev.onrep.internal.peer.Quotation;
import java.util.Locale;
import org.teavm.jso.JSBody;

/**
 * The URL of a WebSocket or WebTransport server.
 *
 * @param pins the SHA-256 hashes of the certificates to trust, in hexadecimal with hyphens between, or empty to trust authorities
 * @param server the host and port, for messages: the rest of a URL may hold a secret
 */
record WebInvite(String url, String pins, String server, boolean isWebTransport) {
    static WebInvite parse(String pasted) {
        String text = PastedInvite.unwrapKeepingScheme(pasted);
        String lower = text.toLowerCase(Locale.ROOT);
        if (!lower.matches("(wss?|https)://.*")) {
            throw invalid(Quotation.of(text) + " does not begin with https://, wss:// or ws://");
        }
        String server = text.split("[/?#]", -1)[2];
        int hash = text.indexOf('#');
        boolean isWebTransport = lower.startsWith("https");
        String pins = hash < 0 ? "" : lower.substring(lower.indexOf('#') + 1);
        if (!Browser.isUrl(text)) {
            throw invalid(Quotation.of(server) + " is not a host and a port");
        } else if (isWebTransport && !pins.matches("([0-9a-f]{64}(-[0-9a-f]{64})*)?")) {
            throw invalid("what follows its # is cut short or has a typo");
        }
        return new WebInvite(hash < 0 ? text : text.substring(0, hash), pins, server, isWebTransport);
    }

    /** A record can have no native method. */
    private static final class Browser {
        @JSBody(params = "text", script = "return URL.canParse(text);")
        private static native boolean isUrl(String text);
    }

    private static IllegalArgumentException invalid(String cause) {
        return new IllegalArgumentException("Invalid invite: " + cause + ". Copy the whole invite from the server.");
    }

    String host() {
        return server.replaceFirst(":\\d+$", "");
    }
}
