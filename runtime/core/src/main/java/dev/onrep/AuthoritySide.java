package dev.onrep;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Awaited;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.loop.WorldTick;
import dev.onrep.internal.platform.Log;
import dev.onrep.internal.prediction.AuthoritySteps;
import dev.onrep.internal.protocol.LevelOffer;
import dev.onrep.internal.rpc.OutgoingRpc;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.rpc.RpcMessage;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.send.OutgoingCall;
import dev.onrep.internal.session.Server;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.Rpc;
import dev.onrep.spi.module.AuthorityView;
import dev.onrep.spi.module.WorldHooks;
import dev.onrep.transport.ServerTransport;
import dev.onrep.wire.Encoder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A standalone world or a server: it loads levels, runs the game mode, and replicates if it has a network. */
final class AuthoritySide implements Side {
    private record Travel(String levelName, Awaited<@Nullable Level> level) {}

    final Logins logins;

    @Nullable
    final Server server;

    @Nullable
    GameMode gameMode;

    private final WorldCore world;
    private final WorldContext context;
    private final @Nullable NetDriver driver;
    private final AuthoritySteps steps;
    private final VerifiedClasses verified;
    private final Supplier<List<AuthoritySteps.Due>> remoteInputs;
    private final Runnable afterStep;

    private @Nullable Travel travel;
    /** The game mode of a level that has started, until it has been told that the level ends. */
    private @Nullable GameMode running;

    /** A world that is closing does not travel, or the game would save a level that nobody has played over the one that it has. */
    private boolean closing;

    /** Why a module has had to close the world. */
    private @Nullable CloseCause failure;

    private boolean disconnecting;
    private int playerStatesMade;

    AuthoritySide(WorldCore world, @Nullable ServerTransport transport) {
        this.world = world;
        context = world.context;
        logins = new Logins(world, this);
        steps = new AuthoritySteps(context);
        verified = new VerifiedClasses(world);
        server = transport == null
                ? null
                : new Server(
                        context,
                        world.profiler,
                        steps,
                        transport,
                        world.hosting == null ? null : world.hosting.share(),
                        world.settings.gameVersion,
                        world.settings.protocols(),
                        world.settings.status,
                        logins::preLogin,
                        logins::onSessionEvent);
        remoteInputs = server == null ? List::of : server::takeInputs;
        afterStep = server == null ? () -> {} : server::runWaitingCalls;
        driver = transport == null ? null : new NetDriver(null, logins::connections);
    }

    @Override
    public void start() {
        Level first = world.settings.firstLevel();
        AuthorityView view = new AuthorityView(
                context,
                new AuthorityView.Actions(
                        controller -> requireNonNull(gameMode).spawnDefaultPawnFor(controller),
                        Level::classLoaders,
                        this::skipTime,
                        this::dismissPlayer,
                        message -> failure = new CloseCause(DisconnectReason.CLOSED, message)));
        world.modules.hooks.forEach(module -> module.starting(view, first));
        load(first);
    }

    private void dismissPlayer(String playerId) {
        if (server != null) {
            server.dismissForOtherWorld(playerId);
        }
    }

    private void skipTime(long nanos) {
        context.clock.skip(nanos);
        steps.skipDue();
        if (server != null) {
            server.timeSkipped(nanos);
        }
    }

    void travel(String levelName) {
        Travel next = new Travel(levelName, world.settings.findLevel(levelName));
        if (next.level().isDone()) {
            // A level that is known to be missing throws at the caller, and not at the end of the tick.
            destinationOf(next);
        }
        travel = next;
    }

    private Level destinationOf(Travel arrived) {
        Level level = Guard.<@Nullable Level>attempt(arrived.level()::get, e -> {
            throw new IllegalStateException("The level " + arrived.levelName() + " did not load: " + e, e);
        });
        if (level == null) {
            throw new IllegalArgumentException(
                    world + " has no level named " + arrived.levelName() + ". " + world.settings.describeLevels());
        }
        return level;
    }

    private void load(Level level) {
        world.level = level;
        world.modules.hooks.forEach(module -> module.levelBuilding(level));
        GameMode mode = world.spawn(level.gameMode, created -> gameMode = created);
        ClassLayout layout = mode.core.type.layout;
        if (layout.fieldCount() > BuiltIn.COUNT + (layout.components().isEmpty() ? 0 : 1)
                || !layout.methods().isEmpty()) {
            context.faults.log(
                    Log.WARNING,
                    mode + " has replicated fields or remote calls, which reach no client, because a game mode"
                            + " exists only on the server. Move them to the game state.");
        }
        GameState state = world.spawn(mode.gameStateClass, created -> {});
        IntFunction<LevelOffer> offers = place(level);
        world.modules.hooks.forEach(WorldHooks::levelBuilt);
        world.tellListeners(listener -> listener.levelLoaded(context.front));
        Throwable error = Guard.attempt(mode::startPlay);
        if (error != null) {
            context.faults.thrown(error);
            state.handleBeginPlay();
        }
        if (!context.lifecycle.hasBegun()) {
            context.faults.log(
                    Log.INFO,
                    "No actor begins play until " + mode
                            + " calls super.startPlay() or getGameState().handleBeginPlay().");
        }
        running = mode;
        logins.levelStarted();
        if (server != null) {
            Set<ClassLayout> used = server.replicator().actors.usedClasses();
            server.offerLevel(offers, () -> verified.list(mode, used));
        }
    }

    /** Returns the level's offer for each protocol. */
    private IntFunction<LevelOffer> place(Level level) {
        int count = level.placements.size();
        // One extra id is reserved, so that even a level without placed actors has a first id of its own.
        long firstId = context.actors.reserveIds(count + 1);
        List<Integer> notLoaded = new ArrayList<>();
        Set<ClassLayout> placedClasses = new HashSet<>();
        for (int i = 0; i < count; i++) {
            ActorCore core = world.place(level.placements.get(i), firstId + i);
            if (core == null || !core.isBuiltByClients()) {
                notLoaded.add(i);
            }
            if (core != null) {
                if (core.settings.replicates()) {
                    placedClasses.add(core.type.layout);
                }
                numberIfPlayerState((Actor) core.object());
                context.announce(listener -> listener.added(core));
                context.lifecycle.ready(core);
                if (core.ownership.owner() != null) {
                    core.flush();
                }
            }
        }
        verified.beginLevel(level);
        verified.addAll(placedClasses);
        return protocol -> {
            Level.Placements sent = level.placementsAt(protocol);
            return new LevelOffer(level.getName(), sent.kept().size(), sent.hash(), firstId, sent.newer(), notLoaded);
        };
    }

    @Override
    public void receive() {
        if (server != null) {
            server.receive();
        }
    }

    @Override
    public void step(long elapsedNanos, long lastStep) {
        steps.run(lastStep, remoteInputs, afterStep);
    }

    @Override
    public void send() {
        if (server != null) {
            server.send();
        }
        context.rewinder.endTick(
                serverSeconds(),
                server == null ? 0 : server.replicator().tickSeconds(),
                server == null ? 1 : server.gameSpeed());
    }

    @Override
    public void afterSend() {
        Travel arrived = travel;
        if (arrived == null || closing || !arrived.level().isDone()) {
            return;
        }
        travel = null;
        Level next = context.faults.guardOrNull(() -> {
            Level destination = destinationOf(arrived);
            if (world.modules.hooks.stream().allMatch(module -> module.prepareTravel(destination))) {
                return destination;
            }
            travel = travel == null ? arrived : travel;
            return null;
        });
        if (next == null) {
            return;
        }
        world.profiler.phase("travel");
        enter(next);
        world.profiler.endTick(context.clock.networkNanos());
    }

    @Override
    public void startToClose() {
        closing = true;
        startToLeaveLevel();
    }

    private void startToLeaveLevel() {
        GameMode mode = running;
        running = null;
        if (mode != null) {
            context.faults.guard(mode::startToLeaveMap);
        }
    }

    private void tellLevelEnding(boolean isLast) {
        context.lifecycle.endDestroyed();
        world.modules.tell(module -> module.levelEnding(isLast));
    }

    private void enter(Level next) {
        startToLeaveLevel();
        tellLevelEnding(false);
        context.lifecycle.endLevel(EndPlayReason.LEVEL_TRANSITION);
        if (server != null) {
            verified.addAll(server.replicator().actors.usedClasses());
            server.unloadLevel();
            world.profiler.phase("travel");
        }
        logins.levelEnded();
        Throwable error = Guard.attempt(() -> load(next));
        if (error != null) {
            // Without its game mode or game state a level cannot run, and the old one is gone.
            context.faults.thrown(error);
            world.loop.close();
        }
    }

    void numberIfPlayerState(Actor actor) {
        if (actor instanceof PlayerState state) {
            state.setSessionPlayerId(++playerStatesMade);
        }
    }

    @Override
    public double viewSeconds() {
        return 0;
    }

    @Override
    public boolean forward(
            NetCore core,
            RemoteMethod method,
            Encoder arguments,
            List<NetCore> mentioned,
            @Nullable CompletableFuture<@Nullable Object> result) {
        Rpc.Kind kind = method.rpc().kind();
        ActorCore actor = core.actorCore();
        RpcEndpoint target = kind == Rpc.Kind.CLIENT ? actor.ownership.client() : null;
        TrackedActor record = recordOf(actor);
        boolean travels = kind == Rpc.Kind.MULTICAST || target != null;
        if (travels && world.tick.closedBy() != null && !logins.connections().isEmpty()) {
            context.router.dropWhileClosing(method, result);
        } else if (travels && server != null && record != null) {
            RpcMessage.Call call = new RpcMessage.Call(core.id, method.index(), arguments.toBits());
            RpcMessage message = target == null ? call : target.requests.messageFor(call, method, result);
            if (message != null) {
                server.call(new OutgoingCall(
                        record, new OutgoingRpc(core.layout(), method, message), target, recordsOf(mentioned)));
            }
        } else if (target != null) {
            context.results.failNow(result, method, "its actor is not in play");
        }
        if (kind != Rpc.Kind.SERVER && method.rpc().isReliable()) {
            context.serverCallbacks.flushed(actor);
        }
        return target != null;
    }

    private @Nullable TrackedActor recordOf(NetCore core) {
        return server == null ? null : server.replicator().actors.withId(core.actorCore().id);
    }

    private List<TrackedActor> recordsOf(List<NetCore> mentioned) {
        return mentioned.isEmpty()
                ? List.of()
                : mentioned.stream()
                        .map(this::recordOf)
                        .distinct()
                        .filter(Objects::nonNull)
                        .collect(toFixedList());
    }

    @Override
    public void prepareLastTick() {
        if (server != null) {
            server.prepareLastTick();
        }
    }

    @Override
    public void disconnect() {
        disconnecting = true;
        if (server != null) {
            server.disconnect();
        }
    }

    @Override
    public @Nullable CloseCause closeCause() {
        return disconnecting && (server == null || server.hasDisconnected()) ? WorldTick.CLOSED : failure;
    }

    @Override
    public void closeNetwork() {
        if (server != null) {
            server.close();
        }
    }

    @Override
    public void closeGame() {
        if (server != null) {
            server.reportDisconnects();
            server.abandonLogins();
        }
        logins.hostLeft();
        tellLevelEnding(true);
    }

    @Override
    public ConnectionState state() {
        return ConnectionState.PLAYING;
    }

    @Override
    public @Nullable PlayerController localController() {
        return logins.hostController();
    }

    @Override
    public @Nullable NetDriver driver() {
        return driver;
    }

    @Override
    public @Nullable NetConnection connectionOf(ActorCore core) {
        return core.ownership.seat() == null ? null : Player.of(requireNonNull(core.ownership.player())).connection;
    }

    @Override
    public double serverSeconds() {
        return context.clock.gameNanos() / 1e9;
    }

    @Override
    public boolean isAtRest() {
        return travel == null && (server == null || server.isAtRest());
    }
}
