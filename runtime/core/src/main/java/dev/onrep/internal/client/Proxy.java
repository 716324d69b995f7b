package dev.onrep.internal.client;

import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.Smoother;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.spi.Invocation;
import dev.onrep.spi.NetObject;
import org.jspecify.annotations.Nullable;

/** All that the client's replication may know of an actor or a component. The methods that run game code catch what it throws. */
public interface Proxy {
    NetObject object();

    ClassLayout layout();

    /** {@return whether it came with the level, and so stays when it is no longer relevant} */
    boolean isBuiltByClients();

    Smoother smoother();

    /** Runs a call ahead of the server. This one lets through what game code throws. */
    void predict(Invocation call, boolean replay) throws Throwable;

    /** It has its first state from the server, so it may begin play. */
    void synced();

    boolean hasBegunPlay();

    /** {@return this actor's copy of a component that the server has added, or null if its constructor threw} */
    @Nullable
    Proxy addComponent(long id, ClassLayout layout);

    /** Ends its play and takes it out of the world. */
    void remove(boolean destroyed);

    /** A predicted spawn begins play. */
    void beginPlay();

    /** A predicted spawn stands for the server's actor of this id from now on. */
    void takeId(long id);

    void moveTo(Pose pose);
}
