package dev.onrep.internal.world;

import dev.onrep.internal.server.Stateful;
import dev.onrep.internal.server.Viewer;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Field;
import dev.onrep.spi.NetObject;

/** An added component, as the server's replication sees it. */
record ComponentAdapter(NetCore core) implements Stateful {
    @Override
    public long id() {
        return core.id;
    }

    @Override
    public NetObject object() {
        return core.object();
    }

    @Override
    public ClassLayout layout() {
        return core.type.layout;
    }

    @Override
    public boolean isDestroyed() {
        return core.isDestroyed();
    }

    @Override
    public boolean shows(Field field, Viewer viewer) {
        ActorCore controller = ((Seat) viewer).controllerCore();
        return controller != null
                && core.ask(() -> field.table().isVisible(core.object(), field.indexInTable(), controller.object()));
    }
}
