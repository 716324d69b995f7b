package dev.onrep;

import static dev.onrep.internal.platform.Platform.toFixedList;

import dev.onrep.internal.base.Awaited;
import dev.onrep.internal.client.Client;
import dev.onrep.internal.client.LevelLoad;
import dev.onrep.internal.client.ServerAddress;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.protocol.LevelOffer;
import dev.onrep.internal.protocol.Login;
import dev.onrep.internal.replica.IncompatibleException;
import dev.onrep.internal.schema.Audience;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.Rpc;
import dev.onrep.transport.ClientTransport;
import dev.onrep.wire.Encoder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A client: it builds the levels that the server names, and sends its owner's calls. */
final class ClientSide implements Side {
    private record Search(LevelLoad load, Awaited<@Nullable Level> level) {}

    final Client client;

    private final WorldCore world;
    private final WorldContext context;
    private final NetConnection connection;
    private final NetDriver driver;
    private @Nullable Search search;
    private boolean disconnecting;

    ClientSide(WorldCore world, ClientTransport transport) {
        this.world = world;
        context = world.context;
        client = new Client(
                context,
                world.profiler,
                transport,
                new ServerAddress(transport, world.settings.transports, world.settings.travelTransports),
                new Login(
                        world.settings.options,
                        world.settings.gameVersion,
                        world.settings.rejoinToken,
                        world.settings.protocols()));
        connection = new NetConnection(
                () -> "the connection to the server",
                () -> null,
                client::connection,
                this::localController,
                () -> client.level() == null ? 0 : context.protocol());
        driver = new NetDriver(connection, List::of);
    }

    @Override
    public void receive() {
        client.receive(client.level() != null && state() == ConnectionState.LOADING);
        LevelLoad load = client.level();
        if (load == null) {
            world.level = null;
            search = null;
        } else if (!load.isDone() && !client.isEnding()) {
            continueLoading(load);
        }
    }

    private void continueLoading(LevelLoad load) {
        if (search == null || search.load() != load) {
            world.level = null;
            search = new Search(load, world.settings.findLevelOrFailure(load.offer.name()));
        }
        if (search.level().isDone()) {
            try {
                build(load, matching(load.offer, search.level()));
            } catch (IncompatibleException e) {
                client.refuse(e);
            }
        }
    }

    /** Returns the level that this client has found under the offer's name, if it places what the server's does. */
    private Level matching(LevelOffer offer, Awaited<@Nullable Level> found) {
        Level level = context.faults.guardOrNull(found::get);
        if (level == null) {
            throw new IncompatibleException("The server is in the level " + offer.name() + ", which this client lacks. "
                    + world.settings.describeLevels());
        }
        Level.Placements own = level.placementsAt(context.protocol());
        if (own.kept().size() != offer.placedCount() || own.hash() != offer.placementHash()) {
            String difference = own.kept().size() == offer.placedCount()
                    ? "its placed actors differ in name, class or order"
                    : "it places " + offer.placedCount() + " actors on the server but "
                            + own.kept().size() + " on the client";
            throw new IncompatibleException(
                    "The level " + offer.name() + " differs between the two sides: " + difference + ".");
        }
        return level;
    }

    private void build(LevelLoad load, Level level) {
        load.verifyClasses(level.classLoaders());
        world.level = level;
        List<Level.@Nullable Placement<?>> placements = asOnServer(level, load.offer);
        BitSet notLoaded = new BitSet(placements.size());
        load.offer.notLoaded().forEach(notLoaded::set);
        IntFunction<@Nullable ActorCore> place = index -> {
            Level.Placement<?> placement = placements.get(index);
            return placement == null || notLoaded.get(index)
                    ? null
                    : world.place(placement, load.offer.firstPlacedId() + index);
        };
        List<ActorCore> built = new ArrayList<>();
        for (int i = 0; i < placements.size(); i++) {
            ActorCore core = place.apply(i);
            if (core != null) {
                built.add(core);
            }
        }
        load.finish(
                placements.stream()
                        .map(placement -> placement == null ? "" : placement.name())
                        .collect(toFixedList()),
                built,
                place);
        world.tellListeners(listener -> listener.levelLoaded(context.front));
    }

    /** Returns this client's placements at the server's positions, which give their ids. Those that the server has beyond them are null. */
    private List<Level.@Nullable Placement<?>> asOnServer(Level level, LevelOffer offer) {
        List<Level.@Nullable Placement<?>> all = new ArrayList<>();
        Iterator<Level.Placement<?>> own =
                level.placementsAt(context.protocol()).kept().iterator();
        for (int newer : offer.newer()) {
            while (all.size() < newer) {
                all.add(own.next());
            }
            all.add(null);
        }
        own.forEachRemaining(all::add);
        return all;
    }

    @Override
    public void step(long elapsedNanos, long lastStep) {
        client.step(elapsedNanos, lastStep);
    }

    @Override
    public void send() {
        client.send();
    }

    @Override
    public void afterSend() {
        if (disconnecting) {
            client.disconnect();
        }
    }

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
        if (core.actorCore().audience() == Audience.OTHER || core.id < 0) {
            context.faults.report(
                    method.label(),
                    NetFault.Kind.NOT_OWNER,
                    "A call on " + core + " was dropped, because this client does not own it. "
                            + (core.id < 0
                                    ? (core.isReplica()
                                            ? "It is a predicted spawn that the server has yet to confirm."
                                            : "It was made here, so the server does not have it. Make it where hasAuthority().")
                                    : "Make the call on the player's controller or pawn, or have the server setOwner to one of those."));
            context.results.failNow(result, method, "this client does not own the actor");
        } else if (client.isEnding()) {
            context.router.dropWhileClosing(method, result);
        } else if (method.rpc().isInput()) {
            context.stepper.offer(core, method, context.router.forServer(method, arguments));
        } else {
            client.call(core, method, context.router.forServer(method, arguments), result);
        }
        return true;
    }

    @Override
    public double viewSeconds() {
        return client.viewSeconds();
    }

    @Override
    public @Nullable CloseCause closeCause() {
        return client.closeCause();
    }

    @Override
    public void closeNetwork() {
        client.close();
    }

    @Override
    public void closeGame() {
        client.failRequests();
    }

    @Override
    public ConnectionState state() {
        if (client.level() == null) {
            return client.hasTravelled() ? ConnectionState.LOADING : ConnectionState.CONNECTING;
        }
        PlayerController controller = localController();
        boolean playing =
                controller != null && controller.getPlayerState() != null && context.actors.gameState() != null;
        return playing ? ConnectionState.PLAYING : ConnectionState.LOADING;
    }

    @Override
    public @Nullable PlayerController localController() {
        ActorCore own = context.actors.ownController();
        return own == null ? null : (PlayerController) own.object();
    }

    @Override
    public NetDriver driver() {
        return driver;
    }

    @Override
    public @Nullable NetConnection connectionOf(ActorCore core) {
        return core.audience() == Audience.OTHER ? null : connection;
    }

    @Override
    public double serverSeconds() {
        return client.serverSeconds();
    }

    @Override
    public boolean isAtRest() {
        return state() == ConnectionState.PLAYING && client.isAtRest();
    }
}
