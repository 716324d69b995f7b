package dev.onrep;

import dev.onrep.internal.link.Closure;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.wire.Bits;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** What differs between a world with authority and a client. */
sealed interface Side permits AuthoritySide, ClientSide {
    void start();

    void receive();

    /** Finds and sends the tick's changes. */
    void send();

    /** Does what had to wait until the tick's data was out. */
    void afterSend();

    /** An actor has been built on this side, by the game or the level. */
    void adopt(ActorCore core);

    /** Sends a call wherever it must go, and returns false if it is to run here, instead or as well. */
    boolean send(ActorCore core, RemoteMethod method, Bits arguments, Collection<ActorCore> mentioned);

    /** Why the world must close, once it must. */
    @Nullable
    Closure closure();

    /** Tells the peers, and closes the transport. Runs no game code, so any thread may do it. */
    void closeNetwork();

    /** Lets the players go, before the level ends. */
    void closeGame();

    ConnectionState state();

    @Nullable
    PlayerController localController();

    @Nullable
    NetDriver driver();

    @Nullable
    NetConnection connectionOf(ActorCore core);

    double serverSeconds();

    boolean isAtRest();
}
