package dev.onrep;

import dev.onrep.internal.probe.WorldProbe;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world, as the test kit and the Agones module see it. */
record Probe(WorldCore world) implements WorldProbe {
    @Override
    public void setPaused(boolean paused) {
        world.paused = paused;
    }

    @Override
    public boolean isAtRest() {
        return world.lifecycle.disconnect() != null || world.side().isAtRest();
    }

    @Override
    public long slowestNoticeNanos() {
        return world.side() instanceof AuthoritySide authority && authority.server != null
                ? authority.server.slowestNoticeNanos()
                : 0;
    }

    @Override
    public @Nullable Object counterpartOf(Object actor) {
        long id = ((Actor) actor).core.id;
        return id > 0 ? world.actors.resolve(id) : null;
    }

    @Override
    public List<String> differences(WorldProbe client) {
        return new Convergence(world, ((Probe) client).world).differences();
    }

    @Override
    public boolean hasEnded() {
        return world.lifecycle.hasEnded();
    }

    @Override
    public boolean isCalledFromWithin() {
        return world.lifecycle.isCalledFromWithin();
    }
}
