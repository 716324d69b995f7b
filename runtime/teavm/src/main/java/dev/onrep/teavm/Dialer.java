package dev.onrep.teavm;

import dev.onrep.internal.peer.PeerLimits;
import dev.onrep.internal.peer.QueuedPeer;
import dev.onrep.internal.peer.Quotation;
import dev.onrep.internal.peer.Switchboard;
import dev.onrep.transport.ConnectFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.browser.Window;

/** Tries a client's invites in turn, and makes a peer of the first call that opens. */
final class Dialer {
    /** A network that blocks UDP says nothing. A slow call stays in the race after this, beside the next. */
    private static final int HEAD_START_MILLIS = 2_000;

    private final Switchboard switchboard;
    private final List<WebInvite> invites;
    private final List<Attempt> attempts = new ArrayList<>();
    private final int deadline;
    private Consumer<String> onConnected = protocol -> {};
    private boolean dialing = true;

    Dialer(Switchboard switchboard, List<WebInvite> invites) {
        this.switchboard = switchboard;
        this.invites = invites;
        deadline = Window.setTimeout(this::giveUp, (int) PeerLimits.CONNECT_MILLIS);
    }

    /** Starts the call at an index, unless that has been done. */
    void dial(int index) {
        if (dialing && index == attempts.size() && index < invites.size()) {
            Attempt attempt = new Attempt(index);
            attempts.add(attempt);
            attempt.start();
            Window.setTimeout(() -> dial(index + 1), HEAD_START_MILLIS);
        }
    }

    void onConnected(Consumer<String> listener) {
        onConnected = listener;
    }

    /** Ends every call but the one that has opened, which is the switchboard's to close. */
    void stop() {
        if (dialing) {
            dialing = false;
            Window.clearTimeout(deadline);
            for (Attempt attempt : attempts) {
                if (attempt.call != null && attempt.peer == null) {
                    attempt.call.close(false);
                }
            }
        }
    }

    private void giveUp() {
        List<String> causes = new ArrayList<>();
        for (Attempt attempt : attempts) {
            causes.add("Cannot reach " + Quotation.of(attempt.invite.server()) + " by "
                    + attempt.invite.protocol() + ": "
                    + (attempt.failure == null
                            ? "no answer within " + PeerLimits.CONNECT_MILLIS / 1000 + " s"
                            : attempt.failure)
                    + ".");
        }
        switchboard.connectFailed(ConnectFailure.UNREACHABLE, String.join(" ", causes));
        stop();
    }

    private final class Attempt implements Call.Listener {
        private final int index;
        private final WebInvite invite;
        private @Nullable Call call;
        private @Nullable QueuedPeer peer;
        private @Nullable String failure;

        Attempt(int index) {
            this.index = index;
            invite = invites.get(index);
        }

        void start() {
            if (invite.isWebTransport() && !WebTransportCall.isSupported()) {
                fail("this browser lacks it, or the page was not served by https");
                return;
            }
            try {
                call = invite.isWebTransport() ? new WebTransportCall(invite, this) : new WebSocketCall(invite, this);
            } catch (RuntimeException e) {
                fail("the browser forbids it"
                        + (invite.isWebTransport() ? "" : ", as it does ws:// on a page that was served by https"));
            }
        }

        @Override
        public void opened() {
            if (dialing && call != null) {
                peer = switchboard.add(call, invite.host());
                stop();
                onConnected.accept(invite.protocol());
            }
        }

        @Override
        public void received(byte[] datagram) {
            if (peer != null) {
                peer.received(datagram);
            }
        }

        @Override
        public void ended(String cause) {
            if (peer != null) {
                peer.ended(cause);
            } else if (dialing && failure == null) {
                fail(
                        "the browser could not connect, and its console says why. Check the server's certificate and allowedOrigins");
            }
        }

        @Override
        public void unusable(String cause) {
            if (dialing && call != null) {
                call.close(false);
                fail(cause);
            }
        }

        private void fail(String cause) {
            failure = cause;
            dial(index + 1);
            if (dialing && attempts.stream().allMatch(attempt -> attempt.failure != null)) {
                giveUp();
            }
        }
    }
}
