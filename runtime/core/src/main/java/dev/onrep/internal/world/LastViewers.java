package dev.onrep.internal.world;

import java.util.Set;

/**
 * Who may still see an actor that has lost an owner or a parent which hid it. Losing that must not reveal the actor to other players.
 *
 * @param controllers the controllers of the players who could see the actor before
 * @param byParent whether the actor lost its parent, and not its owner
 * @param forOwnerAlone whether the actor was hidden from all players but its owner, and not only from some
 */
record LastViewers(Set<ActorCore> controllers, boolean byParent, boolean forOwnerAlone) {}
