package dev.onrep;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.server.Position;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.ActorHooks;
import dev.onrep.internal.world.Seat;

/** Calls the protected methods of actors for the rest of the runtime. */
final class Hooks implements ActorHooks {
    @Override
    public void beginPlay(ActorCore core) {
        Actor actor = (Actor) core.actor();
        core.context.faults.guard(actor::beginPlay);
        actor.world.tellListeners(listener -> listener.actorBeganPlay(actor));
    }

    @Override
    public void endPlay(ActorCore core, Ending ending) {
        Actor actor = (Actor) core.actor();
        EndPlayReason reason = EndPlayReason.valueOf(ending.name());
        core.context.faults.guard(() -> actor.endPlay(reason));
        actor.world.tellListeners(listener -> listener.actorEndedPlay(actor, reason));
    }

    @Override
    public void tick(ActorCore core, float seconds) {
        ((Actor) core.actor()).tick(seconds);
    }

    @Override
    public void preReplication(ActorCore core) {
        ((Actor) core.actor()).preReplication(new RepChangedPropertyTracker(core));
    }

    @Override
    public boolean isNetRelevantFor(ActorCore core, ActorCore controller) {
        return ((Actor) core.actor()).isNetRelevantFor((PlayerController) controller.actor());
    }

    @Override
    public void channelOpened(ActorCore core, Seat player) {
        ((Actor) core.actor()).onActorChannelOpen(requireNonNull(((Player) player).connection));
    }

    @Override
    public boolean prepareToBeDestroyed(ActorCore core) {
        return ((Actor) core.actor()).prepareToBeDestroyed();
    }

    @Override
    public Position viewpoint(ActorCore controller) {
        return ((PlayerController) controller.actor()).viewpoint();
    }
}
