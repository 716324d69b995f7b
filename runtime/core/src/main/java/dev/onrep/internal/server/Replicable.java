package dev.onrep.internal.server;

import org.jspecify.annotations.Nullable;

/** All that the server's replication may know of an actor, beside its {@link Stateful} side. The methods that run game code catch what it throws. */
public interface Replicable {

    ReplicationSettings settings();

    /** {@return whether each client builds its own copy along with the level} */
    boolean isBuiltByClients();

    boolean replicatesMovement();

    Position position();

    /** {@return the id of the actor that it is attached to, or 0} */
    long parentId();

    @Nullable
    Recipient owningClient();

    /** {@return whether it is its owning client's controller or possessed pawn} */
    boolean isAutonomous();

    /** {@return whether that client cannot play without it} */
    boolean isEssentialTo(Recipient client);

    boolean isGameState();

    /** {@return the settings that decide its relevancy: its own, or those of an owner that it defers to} */
    ReplicationSettings anchorSettings();

    Position anchorPosition();

    /** {@return whether game code has a say in its relevancy, which can then change at any time} */
    boolean isPolled();

    Verdict relevancyFor(Viewer viewer);

    /** {@return whether the verdict is RELEVANT, which is quicker to learn} */
    boolean isRelevantTo(Viewer viewer);

    boolean hasPreReplication();

    void preReplication();

    void channelOpened(Viewer viewer);
}
