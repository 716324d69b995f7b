package dev.onrep.internal.world;

import dev.onrep.internal.client.Proxy;
import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.Smoother;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.spi.Invocation;
import dev.onrep.spi.NetObject;
import org.jspecify.annotations.Nullable;

/** An actor or a component, as a client's replication sees it. */
public record ClientAdapter(NetCore core, ActorLifecycle lifecycle) implements Proxy {
    @Override
    public NetObject object() {
        return core.object();
    }

    @Override
    public ClassLayout layout() {
        return core.type.layout;
    }

    @Override
    public boolean isBuiltByClients() {
        return core instanceof ActorCore actor && actor.builtByClients;
    }

    @Override
    public Smoother smoother() {
        return core.actorCore().movement.smoother();
    }

    @Override
    public void predict(Invocation call, boolean replay) throws Throwable {
        core.context.speculation.run(core.actorCore(), call, replay);
    }

    @Override
    public void synced() {
        lifecycle.ready(core.actorCore());
    }

    @Override
    public boolean hasBegunPlay() {
        return core.begunPlay;
    }

    @Override
    public @Nullable Proxy addComponent(long id, ClassLayout layout) {
        try {
            ActorType type = ActorTypes.of(layout.actorClass().asSubclass(NetObject.class));
            return new ClientAdapter(lifecycle.components.replica(core.actorCore(), type, id), lifecycle);
        } catch (Throwable e) {
            core.context.faults.thrown(e);
            return null;
        }
    }

    @Override
    public void remove(boolean destroyed) {

        if (core instanceof ComponentCore component) {
            lifecycle.components.end(component);
        } else {
            lifecycle.end(
                    core.actorCore(), destroyed ? ActorHooks.Ending.DESTROYED : ActorHooks.Ending.REMOVED_FROM_WORLD);
        }
    }

    @Override
    public void beginPlay() {
        lifecycle.beginNow(core.actorCore());
    }

    @Override
    public void takeId(long id) {
        lifecycle.renumber(core.actorCore(), id);
    }

    @Override
    public void moveTo(Pose pose) {
        core.actorCore().movement.moveTo(pose);
    }
}
