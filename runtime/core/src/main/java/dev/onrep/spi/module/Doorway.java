package dev.onrep.spi.module;

import dev.onrep.DisconnectReason;
import dev.onrep.internal.base.Faults;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.link.ControlDatagrams;
import dev.onrep.internal.link.RoomName;
import dev.onrep.internal.platform.Log;
import dev.onrep.internal.session.ProcessLimits;
import dev.onrep.transport.Peer;
import dev.onrep.transport.Transport;
import dev.onrep.wire.MalformedException;
import org.jspecify.annotations.Nullable;

/** Admits clients to a port with many worlds: it keeps their shared limits, and reads which room a client asks for. Games do not use it. */
public final class Doorway {
    final ProcessLimits limits = new ProcessLimits();

    /** Starts with the default limits. Any thread may use it. */
    public Doorway() {}

    /** Limits the players of all worlds together. */
    public void setMaxConnections(int count) {
        limits.setMostSeats(count);
    }

    /** Limits the players from one address in all worlds together. */
    public void setMaxConnectionsPerAddress(int count) {
        limits.setMostSeatsPerAddress(count);
    }

    /** Limits the background data that all worlds together hold. */
    public void setMaxTotalBackgroundBytes(int bytes) {
        limits.setMostBackgroundBytes(bytes);
    }

    /** {@return whether there is room for a new connection, which then counts until {@link #leave}} If not, it is turned away. */
    public boolean enter(Peer peer) {
        String busy = limits.connect(peer.address()).orElse(null);
        if (busy != null) {
            sayGoodbye(peer, new CloseCause(DisconnectReason.REFUSED, busy), true);
        }
        return busy == null;
    }

    /** Stops counting a connection. */
    public void leave(String address) {
        limits.disconnect(address);
    }

    /** {@return the name} Throws {@link IllegalArgumentException} if no room can have it. */
    public static String checkedName(String room) {
        return RoomName.checked(room);
    }

    /** {@return the room that a datagram asks for, or null if it asks for none} A peer of another wire version is turned away. */
    public static @Nullable String roomAskedBy(Peer peer, byte[] datagram, int length) {
        if (!ControlDatagrams.isHello(datagram, length)) {
            return null;
        }
        try {
            CloseCause otherVersion = ControlDatagrams.refusalOfVersion(datagram, length);
            if (otherVersion == null) {
                return ControlDatagrams.roomOf(datagram, length);
            }
            sayGoodbye(peer, otherVersion, false);
        } catch (MalformedException e) {
            peer.close();
        }
        return null;
    }

    /** Turns away a client that has asked for a room which is not there. That is logged, since the server may have sent it there. */
    public static void refuseUnknown(Peer peer, String room) {
        CloseCause why = RoomName.unknown(room);
        Log.INFO.write(() -> Faults.printable("A client (" + peer.address() + ") is refused: " + why.message()), null);
        sayGoodbye(peer, why, false);
    }

    /** Ends a connection whose world cannot do that itself. */
    public static void dismiss(Peer peer, DisconnectReason reason, String message) {
        sayGoodbye(peer, new CloseCause(reason, message), false);
    }

    private static void sayGoodbye(Peer peer, CloseCause why, boolean tryAgain) {
        byte[] goodbye = ControlDatagrams.goodbye(why, tryAgain, Transport.MAX_DATAGRAM_BYTES);
        for (int i = 0; i < ControlDatagrams.LAST_GOODBYES; i++) {
            peer.send(goodbye, goodbye.length);
        }
        peer.close();
    }
}
