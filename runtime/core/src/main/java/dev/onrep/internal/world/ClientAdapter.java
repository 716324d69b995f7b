package dev.onrep.internal.world;

import dev.onrep.internal.client.Proxy;
import dev.onrep.internal.motion.Smoother;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.spi.Invocation;
import dev.onrep.spi.NetObject;

/** An actor, as a client's replication sees it. */
public record ClientAdapter(ActorCore core, ActorLifecycle lifecycle) implements Proxy {
    @Override
    public NetObject object() {
        return core.actor();
    }

    @Override
    public ClassLayout layout() {
        return core.type.layout;
    }

    @Override
    public boolean isBuiltByClients() {
        return core.builtByClients;
    }

    @Override
    public Smoother smoother() {
        return core.movement.smoother();
    }

    @Override
    public void predict(Invocation call, boolean replay) throws Throwable {
        core.context.speculation.run(core, call, replay);
    }

    @Override
    public void synced() {
        lifecycle.ready(core);
    }

    @Override
    public void remove(boolean destroyed) {
        lifecycle.end(core, destroyed ? ActorHooks.Ending.DESTROYED : ActorHooks.Ending.REMOVED_FROM_WORLD);
    }
}
