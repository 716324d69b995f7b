package dev.onrep.internal.session;

import static dev.onrep.internal.base.Limits.SECOND;
import static java.util.Objects.requireNonNull;

import dev.onrep.DisconnectReason;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.link.ControlDatagrams;
import dev.onrep.internal.link.QueryDatagrams;
import dev.onrep.internal.link.QueryDatagrams.Question;
import dev.onrep.transport.Peer;
import dev.onrep.transport.Transport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The peers that are not clients: those that have sent nothing yet, and those that began with a query's question. They have places apart
 * from the clients', so neither kind can keep the other out. An asker is sent nothing but one reply to a question.
 */
public final class PreLoginPeers {
    /** This time and the number of questions are each twice what an honest query needs. */
    private static final long ASKING_NANOS = 10 * SECOND;

    private static final int MOST_QUESTIONS = 50;

    private static final class Visitor {
        final Peer peer;
        final AddressGroup group;
        final long sinceNanos;
        int questions;

        /** Its place in the line of its address, while too many are here. */
        int rank;

        Visitor(Peer peer, long sinceNanos) {
            this.peer = peer;
            this.sinceNanos = sinceNanos;
            group = AddressGroup.of(peer.address());
        }
    }

    private final IdentityHashMap<Peer, Visitor> byPeer = new IdentityHashMap<>(2);
    private final Set<Visitor> oldestFirst = new LinkedHashSet<>();

    public void add(Peer peer, long nowNanos) {
        Visitor visitor = new Visitor(peer, nowNanos);
        byPeer.put(peer, visitor);
        oldestFirst.add(visitor);
    }

    public void remove(Peer peer) {
        oldestFirst.remove(byPeer.remove(peer));
    }

    /** {@return whether a peer is here and has sent nothing} */
    public boolean isSilent(Peer peer) {
        Visitor visitor = byPeer.get(peer);
        return visitor != null && visitor.questions == 0;
    }

    public boolean isAsking(Peer peer) {
        return byPeer.containsKey(peer) && !isSilent(peer);
    }

    long sinceNanos(Peer peer) {
        return requireNonNull(byPeer.get(peer)).sinceNanos;
    }

    boolean isEmpty() {
        return byPeer.isEmpty();
    }

    /** {@return a visitor's question, if it is for the caller to reply to} One of another wire version is refused here. */
    public @Nullable Question hear(Peer peer, byte[] datagram, int length) {
        Visitor visitor = byPeer.get(peer);
        if (visitor == null || !QueryDatagrams.isQuestion(datagram, length)) {
            return null;
        } else if (++visitor.questions > MOST_QUESTIONS) {
            close(peer);
            return null;
        }
        Question question = QueryDatagrams.questionOf(datagram, length);
        if (question != null && question.otherVersion() != null) {
            reply(peer, question.refusal(question.otherVersion()));
            return null;
        }
        return question;
    }

    /** Sends a datagram to a peer that is still here. A peer that throws is closed. */
    public void reply(Peer peer, byte[] datagram) {
        try {
            if (byPeer.containsKey(peer)) {
                peer.send(datagram, datagram.length);
            }
        } catch (RuntimeException e) {
            close(peer);
        }
    }

    /** Sends away those that have stayed too long or are too many. Call it after a poll, so that a question that has come is answered. */
    public void sweep(long nowNanos, long silenceNanos, long most, long mostPerAddress) {
        if (isEmpty()) {
            return;
        }
        for (Visitor visitor : new ArrayList<>(oldestFirst)) {
            long stayed = nowNanos - visitor.sinceNanos;
            if (stayed > (visitor.questions == 0 ? silenceNanos : ASKING_NANOS)) {
                String message = "Nothing was heard from the client for " + Connection.seconds(stayed)
                        + ", over the limit of " + Connection.seconds(silenceNanos) + ".";
                dismiss(visitor, new CloseCause(DisconnectReason.TIMED_OUT, message), false);
            }
        }
        if (byPeer.size() > Math.min(most, mostPerAddress)) {
            trim(most, mostPerAddress);
        }
    }

    /** The addresses take turns at the places. Within each, those that have had no reply yet come first. */
    private void trim(long most, long mostPerAddress) {
        List<Visitor> line = new ArrayList<>(oldestFirst);
        line.sort(Comparator.comparingInt(visitor -> visitor.questions));
        Map<AddressGroup, Integer> counts = new LinkedHashMap<>();
        for (Visitor visitor : line) {
            visitor.rank = counts.merge(visitor.group, 1, Integer::sum);
        }
        line.sort(Comparator.comparingInt(visitor -> visitor.rank));
        int kept = 0;
        for (Visitor visitor : line) {
            boolean isGreedy = visitor.group.isRemote() && visitor.rank > mostPerAddress;
            if (isGreedy || ++kept > most) {
                String message =
                        "The server is busy: the connections that have yet to begin a login are over the limit of "
                                + (isGreedy ? mostPerAddress + " for one address." : most + ".");
                dismiss(visitor, new CloseCause(DisconnectReason.REFUSED, message), true);
            }
        }
    }

    void dismissAll(CloseCause why) {
        new ArrayList<>(oldestFirst).forEach(visitor -> dismiss(visitor, why, false));
    }

    /** A silent peer may turn out to be a query, which gets one datagram for each of its own, so the goodbye is not repeated. */
    private void dismiss(Visitor visitor, CloseCause why, boolean tryAgain) {
        if (visitor.questions == 0) {
            reply(visitor.peer, ControlDatagrams.goodbye(why, tryAgain, Transport.MAX_CLIENT_DATAGRAM_BYTES));
        }
        close(visitor.peer);
    }

    /** Closes and forgets a peer, if it is here. */
    void close(Peer peer) {
        if (byPeer.containsKey(peer)) {
            remove(peer);
            try {
                peer.close();
            } catch (RuntimeException e) {
                // It is forgotten either way, and a stranger must not be able to fill the log.
            }
        }
    }
}
