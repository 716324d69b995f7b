package dev.onrep.rooms;

import dev.onrep.internal.peer.PeerLimits;
import dev.onrep.internal.peer.PeerTable;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.TransportListener;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** What one room's world sees of the port. */
final class RoomTransport implements ServerTransport {
    private static final int MOST_LEFT_BEHIND = 64;

    final PeerTable peers = new PeerTable(PeerLimits.SERVER_INBOX_DATAGRAMS, System::nanoTime, List::of);

    /** The connections that have been given to this room. Only the dispatcher uses this. */
    final Set<Guest> guests = new HashSet<>();

    private final BooleanSupplier hasWorld;

    RoomTransport(BooleanSupplier hasWorld) {
        this.hasWorld = hasWorld;
    }

    /** Only a world's poll drops a connection that has ended, so a room that is slow to be built would gather them without limit. */
    boolean isClogged() {
        return !hasWorld.getAsBoolean() && peers.size() - guests.size() >= MOST_LEFT_BEHIND;
    }

    @Override
    public void poll(TransportListener listener) {
        peers.poll(listener);
    }

    @Override
    public void flush() {
        peers.flush();
    }

    /** Rooms are ticked by the real clock, whatever their transport. */
    @Override
    public Optional<LongSupplier> networkClock() {
        return Optional.of(System::nanoTime);
    }

    @Override
    public long awaitDatagrams() {
        return peers.awaitDatagrams();
    }

    @Override
    public boolean closesAtOnce() {
        return peers.closesAtOnce();
    }

    /** A builder that fails closes its transport, but the clients that wait must be told why, which the dispatcher does. */
    @Override
    public void close() {
        if (hasWorld.getAsBoolean()) {
            peers.close();
        }
    }
}
