package dev.onrep.internal.client;

import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.LevelOffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The world of a client, as its replication sees it. */
public interface ClientHost {
    /** Replaces the current level, or throws {@link IncompatibleException}. */
    void load(LevelOffer offer, int clientNumber);

    /** {@return the layout of an actor class} Throws {@link IncompatibleException} if there is no such class here. */
    ClassLayout layoutOf(String className, List<String> componentNames);

    boolean isComponent(ClassLayout layout);

    /** {@return the placed actor with this id or else a new one, or null if its constructor threw} */
    @Nullable
    Proxy obtain(long id, ClassLayout layout);

    @Nullable
    Proxy find(long id);

    /** No placed actor need wait for its first state any longer. */
    void placedSynced();

    /** Begins play for each actor that is ready, if the level has begun. */
    void beginPlay();
}
