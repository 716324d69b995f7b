package dev.onrep;

import dev.onrep.internal.state.LongMap;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The actors of a world in spawn order, and their ids. */
final class ActorRegistry implements References {
    final List<PlayerState> playerStates = new ArrayList<>();

    @Nullable
    GameState gameState;

    private final WorldCore world;
    private final Set<ActorCore> all = new LinkedHashSet<>();
    private final LongMap<ActorCore> byId = new LongMap<>();
    private long idsUsed;
    private int constructing;

    ActorRegistry(WorldCore world) {
        this.world = world;
    }

    /** Returns the first of some fresh ids. None is used twice, so nothing meant for an old actor or level finds a new one. */
    long reserveIds(int count) {
        long first = idsUsed + 1;
        idsUsed += count;
        return world.isClient() ? -first : first;
    }

    /** Constructs an actor and adds it, or lets through what its constructor throws. */
    ActorCore create(ActorType type, long id, @Nullable String placedName, boolean isReplica) {
        ActorCore core = new ActorCore(world, type, id, placedName);
        constructing++;
        try {
            core.construct();
        } catch (RuntimeException | Error e) {
            core.ownership.release();
            throw e;
        } finally {
            constructing--;
        }
        core.isReplica = isReplica;
        all.add(core);
        byId.put(id, core);
        if (id > 0 && core.actor() instanceof PlayerState state) {
            playerStates.add(state);
            playerStates.sort(Comparator.comparingLong(each -> each.core.id));
        } else if (id > 0 && gameState == null && core.actor() instanceof GameState state) {
            gameState = state;
        }
        return core;
    }

    boolean isConstructing() {
        return constructing > 0;
    }

    void remove(ActorCore core) {
        all.remove(core);
        byId.remove(core.id);
        if (core.actor() instanceof PlayerState state) {
            playerStates.removeIf(each -> each == state);
        } else if (core.actor() == gameState) {
            gameState = null;
        }
    }

    @Nullable
    ActorCore get(long id) {
        return byId.get(id);
    }

    List<ActorCore> snapshot() {
        return new ArrayList<>(all);
    }

    <T> List<T> ofType(Class<T> type) {
        return all.stream()
                .filter(core -> !core.destroyed)
                .map(ActorCore::actor)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }

    @Override
    public long idOf(Object actor) {
        ActorCore core = ((Actor) actor).core;
        if (core.world != world) {
            throw new IllegalArgumentException("it names " + core + " of " + core.world + ", but this is " + world);
        }
        return core.id;
    }

    @Override
    public @Nullable Object resolve(long id) {
        ActorCore core = byId.get(id);
        return core == null ? null : core.actor();
    }
}
