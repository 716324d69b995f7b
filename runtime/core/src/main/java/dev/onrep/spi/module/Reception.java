package dev.onrep.spi.module;

import dev.onrep.internal.link.QueryDatagrams;
import dev.onrep.internal.link.QueryDatagrams.Question;
import dev.onrep.internal.link.RoomName;
import dev.onrep.internal.session.PreLoginPeers;
import dev.onrep.internal.session.ProcessLimits;
import dev.onrep.internal.session.StatusSource;
import dev.onrep.transport.Peer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the peers of a {@link Doorway}'s port that are not clients, and answers the queries that no room does. Only the thread that owns
 * the transport uses it, but for {@link #setStatus}. Games do not.
 */
public final class Reception {
    private final ProcessLimits limits;
    private final Executor gameThread;
    private final PreLoginPeers preLoginPeers = new PreLoginPeers();

    /** The latest question of each peer that waits for the port's status. */
    private final IdentityHashMap<Peer, Question> waiting = new IdentityHashMap<>();

    private volatile @Nullable StatusSource source;
    private volatile byte @Nullable [] status;
    private boolean isReading;

    /** The executor runs the game's supplier of the status, which may wait. */
    public Reception(Doorway doorway, Executor gameThread) {
        limits = doorway.limits;
        this.gameThread = gameThread;
    }

    /** Sets the port's status, and who is told of its first failure. */
    public void setStatus(Supplier<Map<String, String>> supplier, Consumer<Throwable> onError) {
        source = new StatusSource(supplier, onError);
    }

    /** Takes a peer that has just connected. */
    public void add(Peer peer, long nowNanos) {
        preLoginPeers.add(peer, nowNanos);
    }

    /** Forgets a peer that has ended. */
    public void remove(Peer peer) {
        preLoginPeers.remove(peer);
        waiting.remove(peer);
    }

    /** {@return whether a datagram is a peer's first and no question} The peer is then a client, and no longer kept here. */
    public boolean becomesClient(Peer peer, byte[] datagram, int length) {
        boolean isClient = preLoginPeers.isSilent(peer) && !QueryDatagrams.isQuestion(datagram, length);
        if (isClient) {
            preLoginPeers.remove(peer);
        }
        return isClient;
    }

    /** {@return whether a peer began with a question} It must be sent nothing but the replies. */
    public boolean isAsking(Peer peer) {
        return preLoginPeers.isAsking(peer);
    }

    /** {@return whether a datagram is a query's question} */
    public static boolean isQuestion(byte[] datagram, int length) {
        return QueryDatagrams.isQuestion(datagram, length);
    }

    /** Offers a question to the room that it names, and replies itself if there is none to take it. */
    public void hear(Peer peer, byte[] datagram, int length, Predicate<String> roomTakes) {
        Question question = preLoginPeers.hear(peer, datagram, length);
        if (question == null || roomTakes.test(question.room())) {
            return;
        } else if (question.room().isEmpty()) {
            waiting.put(peer, question);
        } else {
            preLoginPeers.reply(peer, question.refusal(RoomName.unknown(question.room())));
        }
    }

    /** Follows each poll. It has the status read if someone waits for it, and wakes this thread when that is done. */
    public void afterPoll(long nowNanos, long silenceNanos) {
        StatusSource current = source;
        if (!waiting.isEmpty() && current == null) {
            answerWith(new byte[0]);
        } else if (!waiting.isEmpty() && current != null && !isReading) {
            isReading = true;
            Thread owner = Thread.currentThread();
            gameThread.execute(() -> {
                byte[] read = new byte[0];
                try {
                    read = current.read();
                } finally {
                    status = read;
                    LockSupport.unpark(owner);
                }
            });
        }
        preLoginPeers.sweep(nowNanos, silenceNanos, limits.places(), limits.placesPerAddress());
    }

    /** Comes before each flush. It answers those that wait, if the status has been read. */
    public void beforeFlush() {
        byte[] read = status;
        if (read != null) {
            status = null;
            isReading = false;
            answerWith(read);
        }
    }

    private void answerWith(byte[] read) {
        for (Peer peer : new ArrayList<>(waiting.keySet())) {
            Question question = waiting.remove(peer);
            if (question != null) {
                preLoginPeers.reply(peer, question.answer(limits.seats(), limits.mostSeats(), read));
            }
        }
    }
}
