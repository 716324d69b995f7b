package dev.onrep;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Awaited;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.loop.WorldTick;
import dev.onrep.internal.replica.IncompatibleException;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.stage.StagedWorld;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.Rpc;
import dev.onrep.wire.Encoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client without a player or a connection, whose states come from a module. */
final class StagedSide implements Side {
    final StagedWorld staged;

    private final WorldCore world;
    private final WorldContext context;
    private boolean disconnecting;

    StagedSide(WorldCore world) {
        this.world = world;
        context = world.context;
        staged = new StagedWorld(context, () -> world.loop, this::search);
    }

    private Supplier<StagedWorld.@Nullable Plan> search(String name) {
        Awaited<@Nullable Level> found = world.settings.findLevelOrFailure(name);
        return () -> found.isDone() ? planOf(name, context.faults.guardOrNull(found::get)) : null;
    }

    private StagedWorld.Plan planOf(String name, @Nullable Level level) {
        if (level == null) {
            throw new IncompatibleException(
                    "it is in the level " + name + ", which this world lacks. " + world.settings.describeLevels());
        }
        Map<String, Level.Placement<?>> placements = new LinkedHashMap<>();
        level.placements.forEach(placement -> placements.put(placement.name(), placement));
        return new StagedWorld.Plan(
                level.placedNames(),
                level.classLoaders(),
                (placed, id) -> world.place(requireNonNull(placements.get(placed)), id),
                () -> world.level = level,
                () -> world.tellListeners(listener -> listener.levelLoaded(context.front)));
    }

    @Override
    public void receive() {
        staged.receive();
    }

    @Override
    public void step(long elapsedNanos, long lastStep) {
        staged.step(elapsedNanos, lastStep);
    }

    @Override
    public void send() {}

    @Override
    public void disconnect() {
        disconnecting = true;
    }

    @Override
    public boolean forward(
            NetCore core,
            RemoteMethod method,
            Encoder arguments,
            List<NetCore> mentioned,
            @Nullable CompletableFuture<@Nullable Object> result) {
        if (method.rpc().kind() != Rpc.Kind.SERVER) {
            return false;
        }
        String cause = context + " has no player and no server";
        context.faults.report(
                method.label(), NetFault.Kind.NOT_OWNER, "A call on " + core + " was dropped, because " + cause + ".");
        context.results.failNow(result, method, cause);
        return true;
    }

    @Override
    public double viewSeconds() {
        return context.serverClock.viewSeconds(context.drawnSeconds());
    }

    @Override
    public @Nullable CloseCause closeCause() {
        return disconnecting ? WorldTick.CLOSED : staged.failure();
    }

    @Override
    public void closeNetwork() {}

    @Override
    public void closeGame() {}

    @Override
    public ConnectionState state() {
        return context.actors.gameState() == null ? ConnectionState.LOADING : ConnectionState.PLAYING;
    }

    @Override
    public @Nullable PlayerController localController() {
        return null;
    }

    @Override
    public @Nullable NetDriver driver() {
        return null;
    }

    @Override
    public @Nullable NetConnection connectionOf(ActorCore core) {
        return null;
    }

    @Override
    public double serverSeconds() {
        return staged.serverSeconds();
    }

    @Override
    public boolean isAtRest() {
        return true;
    }
}
