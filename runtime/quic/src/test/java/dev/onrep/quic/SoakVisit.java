package dev.onrep.quic;

import dev.onrep.ConnectionState;
import dev.onrep.Disconnect;
import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import java.net.SocketException;

/** One client of the soak, from connecting to the ending chosen for it. */
final class SoakVisit implements AutoCloseable {
    enum Ending {
        CLOSE(DisconnectReason.CLOSED),
        KICK(DisconnectReason.KICKED),
        SILENCE(DisconnectReason.TIMED_OUT);

        private final DisconnectReason expected;

        Ending(DisconnectReason expected) {
            this.expected = expected;
        }
    }

    final Ending ending;
    private final Relay relay;
    private final NetWorld world;
    private float secondsLeft;
    private boolean played;
    private boolean leaving;

    SoakVisit(QuicServer socket, Ending ending, float staySeconds) throws SocketException {
        this.ending = ending;
        secondsLeft = staySeconds;
        relay = ending == Ending.SILENCE ? new Relay(socket.port()) : null;
        String invite = socket.invite(Loopback.HOST, relay == null ? socket.port() : relay.port());
        world = Soak.builder().connect(QuicClient.to(invite));
    }

    void tick(float seconds) {
        world.tick(seconds);
        SoakGame.Guest guest = world.getLocalPlayerController(SoakGame.Guest.class);
        if (guest == null || leaving || isOver()) {
            return;
        }
        guest.serverAsk("seconds left: " + secondsLeft);
        played |= guest.answers > 0
                && world.getActors(SoakGame.Forge.class).get(0).strikesHeard > 0
                && !world.getActors(SoakGame.Spark.class).isEmpty();
        secondsLeft -= seconds;
        if (secondsLeft <= 0) {
            leaving = true;
            switch (ending) {
                // Not close(), which would wait for a server that this very thread has to tick.
                case CLOSE -> world.disconnect();
                case KICK -> guest.serverKickMe();
                case SILENCE -> relay.allows = packet -> false;
            }
        }
    }

    boolean isOver() {
        return world.getConnectionState() == ConnectionState.CLOSED;
    }

    /** {@return whether the client got state and calls, and then ended in the way chosen} */
    boolean wentAsPlanned() {
        return played && world.getDisconnect().map(Disconnect::reason).orElse(null) == ending.expected;
    }

    @Override
    public void close() {
        world.close();
        if (relay != null) {
            relay.close();
        }
    }

    @Override
    public String toString() {
        return ending + ", played: " + played + ", " + world.getDisconnect();
    }
}
