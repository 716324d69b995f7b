package dev.onrep.rooms;

import dev.onrep.DisconnectReason;
import dev.onrep.internal.peer.PeerLimits;
import dev.onrep.spi.module.Doorway;
import dev.onrep.spi.module.Reception;
import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.Peer;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.Transport;
import dev.onrep.transport.TransportListener;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Connects each peer of the real transport to the room that its hello or its query names. Only the dispatcher's thread uses it. */
final class Switchboard implements TransportListener {
    private static final long NAMING_NANOS = TimeUnit.MILLISECONDS.toNanos(PeerLimits.HANDSHAKE_MILLIS);

    private final ServerTransport transport;
    private final Doorway doorway;
    private final Reception reception;
    private final Function<String, @Nullable Room> rooms;
    private final IdentityHashMap<Peer, Guest> guests = new IdentityHashMap<>();

    /** The clients that have yet to name a room, oldest first. */
    private final Set<Guest> unplaced = new LinkedHashSet<>();

    private final Queue<Guest> withOutput = new ConcurrentLinkedQueue<>();
    private long nowNanos;

    Switchboard(
            ServerTransport transport, Doorway doorway, Reception reception, Function<String, @Nullable Room> rooms) {
        this.transport = transport;
        this.doorway = doorway;
        this.reception = reception;
        this.rooms = rooms;
    }

    void receive(long nanos) {
        nowNanos = nanos;
        transport.poll(this);
        reception.afterPoll(nowNanos, NAMING_NANOS);
        while (!unplaced.isEmpty() && nowNanos - unplaced.iterator().next().sinceNanos > NAMING_NANOS) {
            Guest late = unplaced.iterator().next();
            safely(late, () -> Doorway.dismiss(late, DisconnectReason.TIMED_OUT, "The client named no room in time."));
        }
    }

    void send() {
        reception.beforeFlush();
        for (Guest guest = withOutput.poll(); guest != null; guest = withOutput.poll()) {
            safely(guest, guest::write);
        }
        transport.flush();
    }

    /** Ends the connections that a room has left behind, because it failed to open, hangs, or ended as they came. */
    void clear(RoomTransport room, DisconnectReason reason, String message) {
        for (Guest guest : List.copyOf(room.guests)) {
            safely(guest, () -> {
                guest.write();
                if (reception.isAsking(guest)) {
                    guest.close();
                } else if (!guest.hasEnded()) {
                    Doorway.dismiss(guest, reason, message);
                }
            });
        }
    }

    void close() {
        try (transport) {
            send();
        }
    }

    /** A peer that throws ends only its own connection. */
    private static void safely(Guest guest, Runnable sending) {
        try {
            sending.run();
        } catch (RuntimeException e) {
            guest.end("the transport failed to send: " + e);
            try {
                guest.real.close();
            } catch (RuntimeException again) {
                e.addSuppressed(again);
            }
        }
    }

    private void forget(Guest guest) {
        if (guests.remove(guest.real) != null && guest.isClient) {
            doorway.leave(guest.address());
        }
        reception.remove(guest);
        unplaced.remove(guest);
        if (guest.room != null) {
            guest.room.guests.remove(guest);
        }
    }

    @Override
    public void connected(Peer peer) {
        Guest guest = new Guest(peer, nowNanos, withOutput, this::forget);
        guests.put(peer, guest);
        reception.add(guest, nowNanos);
    }

    @Override
    public void received(Peer peer, byte[] datagram, int length) {
        Guest guest = guests.get(peer);
        if (guest == null) {
            return;
        } else if (Reception.isQuestion(datagram, length)) {
            reception.hear(guest, datagram, length, name -> {
                boolean isTaken = guest.inRoom != null || join(guest, name);
                pass(guest, datagram, length);
                return isTaken;
            });
            return;
        } else if (guest.inRoom == null) {
            safely(guest, () -> place(guest, datagram, length));
        }
        if (guest.isClient) {
            pass(guest, datagram, length);
        }
    }

    private static void pass(Guest guest, byte[] datagram, int length) {
        if (guest.inRoom != null) {
            // One byte too many is enough for the room to refuse it.
            guest.inRoom.received(Arrays.copyOf(datagram, Math.min(length, Transport.MAX_DATAGRAM_BYTES + 1)));
        }
    }

    private void place(Guest guest, byte[] datagram, int length) {
        if (reception.becomesClient(guest, datagram, length) && doorway.enter(guest)) {
            guest.isClient = true;
            unplaced.add(guest);
        }
        String name = guest.isClient ? Doorway.roomAskedBy(guest, datagram, length) : null;
        if (name != null && !join(guest, name)) {
            Doorway.refuseUnknown(guest, name);
        }
    }

    /** Returns whether there is such a room, and it takes connections. */
    private boolean join(Guest guest, String name) {
        Room room = rooms.apply(name);
        guest.inRoom =
                room == null || room.transport.isClogged() ? null : room.transport.peers.add(guest, guest.address());
        if (room == null || guest.inRoom == null) {
            return false;
        }
        unplaced.remove(guest);
        guest.room = room.transport;
        room.transport.guests.add(guest);
        return true;
    }

    @Override
    public void disconnected(Peer peer, String cause) {
        Guest guest = guests.get(peer);
        if (guest != null) {
            guest.end(cause);
        }
    }

    @Override
    public void connectFailed(ConnectFailure failure, String message) {
        throw new IllegalStateException("Only a client transport connects, but a server's reported: " + message);
    }
}
