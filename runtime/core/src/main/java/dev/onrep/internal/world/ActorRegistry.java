package dev.onrep.internal.world;

import static dev.onrep.internal.platform.Platform.toFixedList;

import dev.onrep.internal.base.Guard;
import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.schema.Audience;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The actors of a world in spawn order, and their ids. */
public final class ActorRegistry implements References {
    /** The players' controllers. Some may have ended play, since they end before other actors at the end of a level. */
    final Set<ActorCore> controllers = new LinkedHashSet<>();

    private final List<ActorCore> playerStates = new ArrayList<>();
    private final WorldContext context;
    private final Set<ActorCore> all = new LinkedHashSet<>();

    /** The actors of each class or interface that the game has asked for, so that asking again costs only what it finds. */
    private final Map<Class<?>, Set<ActorCore>> byType = new HashMap<>();

    private final LongMap<NetCore> byId = new LongMap<>();
    private @Nullable ActorCore gameState;
    private long idsUsed;
    private int constructing;

    /** How many servers this client has left. Their ids mean other things on the present one. */
    private int serversLeft;

    ActorRegistry(WorldContext context) {
        this.context = context;
    }

    public @Nullable ActorCore gameState() {
        return gameState;
    }

    /** {@return the states of the players, in the order that they logged in} */
    public Stream<NetObject> playerStates() {
        return playerStates.stream().filter(core -> !core.destroyed).map(ActorCore::object);
    }

    /** Returns the first of {@code count} fresh ids. Ids are never reused, so nothing meant for an old actor or level reaches a new one. */
    public long reserveIds(int count) {
        long first = idsUsed + 1;
        idsUsed += count;
        return context.isClient ? -first : first;
    }

    void forgetServer() {
        serversLeft++;
    }

    int serversLeft() {
        return serversLeft;
    }

    /** {@return whether an actor or component dates from before this client's last travel} */
    public boolean isFromEarlierServer(NetCore core) {
        return core.serversLeft != serversLeft;
    }

    /** Constructs and registers an actor. A constructor's exception is passed on. */
    ActorCore create(ActorType type, long id, @Nullable String placedName, boolean isReplica) {
        ActorCore core = new ActorCore(context, type, id, placedName);
        constructing++;
        try {
            Guard.orUndo(core::construct, () -> {
                core.ownership.leaveOwner();
                core.components().forEach(this::removeComponent);
                core.ownership.owned().forEach(each -> each.ownership.setOwner(null));
            });
        } finally {
            constructing--;
        }
        core.isReplica = isReplica;
        add(core);
        if (id > 0 && core.kind == ActorCore.Kind.PLAYER_STATE) {
            playerStates.add(core);
            playerStates.sort(Comparator.comparingLong(each -> each.id));
        } else if (id > 0 && gameState == null && core.kind == ActorCore.Kind.GAME_STATE) {
            gameState = core;
        } else if (core.kind == ActorCore.Kind.PLAYER_CONTROLLER) {
            controllers.removeIf(each -> each.endedPlay);
            controllers.add(core);
        }
        return core;
    }

    /** Constructs and registers a component. A constructor's exception is passed on. */
    public void construct(NetCore core) {
        constructing++;
        try {
            core.construct();
        } finally {
            constructing--;
        }
        register(core);
    }

    /** Gives the server's id to a predicted spawn, or to a component that was built with one. */
    public void renumber(NetCore core, long id) {
        byId.remove(core.id);
        core.id = id;
        register(core);
    }

    private void register(NetCore core) {
        byId.put(core.id, core);
        context.announce(listener -> listener.registered(core));
    }

    /** Moves some actors to the front of the spawn order, in the given order. */
    public void reorder(List<ActorCore> first) {
        List<ActorCore> before = snapshot();
        all.clear();
        all.addAll(first);
        all.addAll(before);
        byType.clear();
    }

    public void removeComponent(NetCore core) {
        byId.remove(core.id);
    }

    /** {@return an actor or a component} */
    public @Nullable NetCore find(long id) {
        return byId.get(id);
    }

    boolean isConstructing() {
        return constructing > 0;
    }

    void add(ActorCore core) {
        all.add(core);
        byType.forEach((asked, actors) -> {
            if (asked.isInstance(core.object())) {
                actors.add(core);
            }
        });
        register(core);
    }

    void remove(ActorCore core) {
        all.remove(core);
        byType.forEach((asked, actors) -> {
            if (asked.isInstance(core.object())) {
                actors.remove(core);
            }
        });
        byId.remove(core.id);
        if (core.kind != ActorCore.Kind.OTHER) {
            playerStates.remove(core);
            gameState = core == gameState ? null : gameState;
        }
    }

    public @Nullable ActorCore get(long id) {
        return byId.get(id) instanceof ActorCore actor ? actor : null;
    }

    public int count() {
        return all.size();
    }

    public List<ActorCore> snapshot() {
        return new ArrayList<>(all);
    }

    public <T> List<T> ofType(Class<T> type) {
        return byType.computeIfAbsent(type, this::findAll).stream()
                .filter(core -> !core.destroyed)
                .map(core -> type.cast(core.object()))
                .collect(toFixedList());
    }

    private Set<ActorCore> findAll(Class<?> type) {
        return all.stream()
                .filter(core -> type.isInstance(core.object()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public long idOf(Object actor) {
        NetCore core = NetCore.of(actor);
        if (core.context != context) {
            throw new IllegalArgumentException("it names " + core + " of " + core.context + ", but this is " + context);
        }
        return isFromEarlierServer(core) ? 0 : core.id;
    }

    @Override
    public @Nullable Object resolve(long id) {
        NetCore core = find(id);
        return core == null ? null : core.object();
    }

    @Override
    public String toString() {
        return context.toString();
    }

    /** {@return on a client, the controller that the server has sent it} */
    public @Nullable ActorCore ownController() {
        for (ActorCore each : controllers) {
            if (each.id > 0 && !each.endedPlay && (!each.builtByClients || each.audience != Audience.OTHER)) {
                return each;
            }
        }
        return null;
    }
}
