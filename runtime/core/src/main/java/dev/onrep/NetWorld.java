package dev.onrep;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.annotations.Since;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.Secret;
import dev.onrep.internal.diagnose.Explanation;
import dev.onrep.internal.link.RoomName;
import dev.onrep.internal.platform.Platform;
import dev.onrep.internal.probe.WorldProbe;
import dev.onrep.internal.protocol.StepRate;
import dev.onrep.internal.stage.StagedWorld;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.ActorTypes;
import dev.onrep.internal.world.Effect;
import dev.onrep.internal.world.RunningCall;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.module.WorldModule;
import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.ServerTransport;
import dev.onrep.wire.WireType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One side of a game: a server, a client, or a standalone world. Make one with {@link #builder}, and {@link #tick} it from
 * the game's loop. Any number of them can share a JVM.
 *
 * <p>A world belongs to the thread that ticks it, which may also spawn and make calls between ticks. Before the first tick
 * that is whichever thread builds it. Other threads may use {@link #execute}, {@link #getProfile}, {@link #getRejoinToken},
 * {@link #getRoom}, {@link #getDisconnect}, {@link #disconnect} and {@link #close}.
 */
public final class NetWorld implements AutoCloseable {
    static {
        WorldProbe.install(world -> world.core.probe(), Level::classesByNameAt);
        StagedWorld.install(builder -> builder.factory.staged());
    }

    final WorldCore core;

    NetWorld(Function<NetWorld, WorldCore> parts) {
        core = parts.apply(this);
    }

    /** {@return a builder with no level and the default limits} */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Advances the world: receives and applies; runs tasks, fixed steps and timers; ticks actors in spawn order; ends play for the
     * destroyed; finds changes and sends. Does nothing once the world is closed.
     *
     * <p>To pause the game, go on ticking with 0. The network goes on while timers and the game's time stand still.
     */
    public void tick(float seconds) {
        core.loop.tick(seconds);
    }

    /** Ticks at a steady rate until the world closes. An interrupt closes it. */
    public void run(int ticksPerSecond) {
        core.loop.run(ticksPerSecond);
    }

    /** {@return a new actor, which has begun play if the level has} One that a client spawns exists only there. */
    public <A extends Actor> A spawn(Class<A> type) {
        return spawn(type, actor -> {});
    }

    /** {@return a new actor, which {@code setUp} has prepared before its {@code beginPlay}} */
    public <A extends Actor> A spawn(Class<A> type, Consumer<? super A> setUp) {
        return core.spawn(type, setUp);
    }

    /**
     * {@return a new actor, inside a predicted call or an input} The caller's client sees it at once, and when the server's arrives, that same
     * object becomes its replica. If the server made none, it ends play. Everyone else gets an ordinary spawn.
     *
     * <p>Do all that it needs in {@code setUp}, which a replay does not run again. On the client it has no authority, and begins play
     * as the call returns.
     *
     * @throws IllegalStateException outside a predicted call
     */
    public <A extends Actor> A spawnPredicted(Class<A> type, Consumer<? super A> setUp) {
        return core.spawnPredicted(type, setUp);
    }

    /**
     * {@return the actor} Call this before a predicted call, an input or a step writes to another actor than its own. On the predicting
     * client that actor and its components then roll back and replay, until the server has answered. Its predicted calls run in place,
     * and it can be destroyed. With authority this flushes the actor's dormancy, so the same code serves both sides.
     *
     * @throws IllegalStateException on a client, outside a prediction
     */
    public <A extends Actor> A predictOn(A actor) {
        core.context.requireTickingThread("predictOn");
        core.context.calls.predictOn(actor.core);
        return actor;
    }

    /**
     * Plays a sound or sparks for the player who made the running predicted call or input, once for that call and key, however often
     * it is replayed. If the server's run then does not get here, {@code refused} runs once. A server plays only its host's.
     *
     * <p>Both run outside the prediction, and so may spawn local actors and set timers. A call can have 64 keys of 100 characters.
     *
     * @throws IllegalStateException outside a predicted call or an input
     */
    public void playOnce(String key, Runnable play, Runnable refused) {
        core.context.requireTickingThread("playOnce");
        core.context.calls.playOnce(key, new Effect(requireNonNull(play), requireNonNull(refused)));
    }

    /** Plays an effect that needs no taking back. See {@link #playOnce(String, Runnable, Runnable)}. */
    public void playOnce(String key, Runnable play) {
        playOnce(key, play, () -> {});
    }

    /**
     * {@return whether the running input is a guess} It is if the server repeats it because the next is late, or if it is another
     * player's on a client. Test this before what must happen once for each press of a key.
     */
    public boolean isInputRepeated() {
        core.context.requireTickingThread("isInputRepeated");
        RunningCall call = core.context.calls.current();
        return call != null && call.kind == RunningCall.Kind.REPEATED;
    }

    /**
     * {@return seconds on the server's clock} Inside a predicted call or a step it is the same number in the prediction, in each replay and on
     * the server, so use it for cooldowns. The client proposes it; the server keeps it from running backwards, ahead of its own clock,
     * or further behind than {@link Builder#maxRewind}. Elsewhere it is the present.
     */
    public double getCallTime() {
        core.context.requireTickingThread("getCallTime");
        return core.context.calls.time(false, core.side::serverSeconds);
    }

    /**
     * {@return inside a call that {@code rewinds}, the moment at which its caller was drawing others} Hand it to
     * {@link Actor#getLocationAtServerTime}. It is bounded as {@link #getCallTime} is. Elsewhere it is the present.
     */
    public double getCallViewTime() {
        core.context.requireTickingThread("getCallViewTime");
        return core.context.calls.time(true, core.side::serverSeconds);
    }

    /** {@return an unmodifiable snapshot of the actors of a class or interface that are not destroyed, in spawn order} */
    public <T> List<T> getActors(Class<T> type) {
        core.context.requireTickingThread("getActors");
        return core.context.actors.ofType(type);
    }

    /** {@return the part that this world plays} */
    public NetMode getNetMode() {
        return core.context.netMode;
    }

    /** {@return the name of the room that this server is, or that this client is in or on its way to} Any thread may call this. */
    public String getRoom() {
        return core.context.room();
    }

    /** {@return the current level, or null on a client that has not been told one} */
    public @Nullable Level getLevel() {
        return core.level;
    }

    /** {@return the game mode, or null on a client} */
    public @Nullable GameMode getGameMode() {
        return core.side instanceof AuthoritySide authority ? authority.gameMode : null;
    }

    /** {@return the game mode as a subclass, or null on a client} */
    public <T extends GameMode> @Nullable T getGameMode(Class<T> type) {
        return type.cast(getGameMode());
    }

    /** {@return the game state, or null on a client that is not playing} */
    public @Nullable GameState getGameState() {
        ActorCore state = core.context.actors.gameState();
        return state == null ? null : (GameState) state.object();
    }

    /** {@return the game state as a subclass, or null on a client that is not playing} */
    public <T extends GameState> @Nullable T getGameState(Class<T> type) {
        return type.cast(getGameState());
    }

    /** {@return this side's own player, or null on a dedicated server and on a client that is not playing} */
    public @Nullable PlayerController getLocalPlayerController() {
        return core.side.localController();
    }

    /** {@return this side's own player as a subclass, or null} */
    public <T extends PlayerController> @Nullable T getLocalPlayerController(Class<T> type) {
        return type.cast(getLocalPlayerController());
    }

    /** {@return the world's connections, or null if it is standalone} */
    public @Nullable NetDriver getNetDriver() {
        return core.side.driver();
    }

    /** {@return what the builder was given for a class} Throws {@link IllegalArgumentException} if that was nothing. */
    public <T> T getService(Class<T> type) {
        return core.settings.service(type);
    }

    /**
     * Moves the server and its clients to a level, perhaps the same one afresh, at the end of this tick. All actors end
     * play. Players keep their connections and log in again, with what {@link PlayerState#copyProperties} carries over.
     *
     * @throws IllegalArgumentException if this world has no such level
     */
    public void serverTravel(String level) {
        core.context.requireTickingThread("serverTravel");
        core.requireAuthority("serverTravel").travel(level);
    }

    /** {@return how far this world has come} */
    public ConnectionState getConnectionState() {
        return getDisconnect().isPresent() ? ConnectionState.CLOSED : core.side.state();
    }

    /** {@return whether this client has lost the server, and is trying to get back} See {@link Builder#reconnectWith}. */
    public boolean isReconnecting() {
        return core.side instanceof ClientSide side && side.client.isReconnecting();
    }

    /**
     * {@return the secret with which a new world can {@link Builder#rejoin} as this player} It is null until this client has been
     * admitted by a server with a {@link Builder#reconnectWindow}. Keep it as you would a password. Any thread may call this.
     */
    public @Nullable String getRejoinToken() {
        Secret token = core.side instanceof ClientSide side ? side.client.rejoinToken() : null;
        return token == null ? null : token.reveal();
    }

    /** {@return why this world has closed, if it has} */
    public Optional<Disconnect> getDisconnect() {
        return Optional.ofNullable(core.disconnect());
    }

    /** {@return the calls that this side has dropped, the values that it has clamped, and the like, counted by member} */
    public List<NetFault> getFaults() {
        core.context.requireTickingThread("getFaults");
        return core.context.faults.tallies().stream().map(NetFault::new).collect(toFixedList());
    }

    /**
     * {@return in plain words, whether a player's client holds an actor and why, how far each field has come, and which calls
     * were dropped} The text is for people, and its wording may change.
     *
     * @throws IllegalStateException on a client
     * @throws IllegalArgumentException if the actor or the player belongs to another world, as a replica does
     */
    public String explain(Actor actor, PlayerController player) {
        core.context.requireTickingThread("explain");
        List<String> lines = new ArrayList<>(
                new Explanation(core.context, core.requireAuthority("explain").server).lines(actor.core, player.core));
        core.modules.hooks.forEach(module -> lines.addAll(module.explain(actor)));
        return String.join("\n", lines);
    }

    /**
     * {@return what this world had sent by the end of its last tick} Any thread may call this, after {@link #close} too.
     *
     * @throws IllegalStateException unless the builder had {@link Builder#profiling} on, or if another thread's tick takes 5 s
     */
    public NetProfile getProfile() {
        return core.profile();
    }

    /**
     * Runs a task on the ticking thread, in the next tick. Any thread may call this.
     *
     * @throws java.util.concurrent.RejectedExecutionException if the world is closed, or 65,536 tasks are waiting
     */
    public void execute(Runnable task) {
        core.loop.execute(task);
    }

    /**
     * Begins to close the world, and returns at once. Go on ticking until it is {@link ConnectionState#CLOSED}, which takes about
     * two round trips, and a little over four seconds if the other side is gone. The reliable calls made up to the end of the
     * present or next tick are waited for as in {@link #close}. Any thread may call this, any number of times.
     */
    public void disconnect() {
        core.tick.disconnect();
    }

    /**
     * Waits up to three seconds until the other side has acknowledged every reliable call. Then it says goodbye, closes the
     * transport, logs the players out and ends play. To do all that without stalling a frame, use {@link #disconnect}.
     *
     * <p>Any thread may call this, any number of times. Called from a hook, it takes effect when a tick next ends. The game's
     * hooks run on the ticking thread, so another thread waits up to 5 s for the next tick, and 10 s in all. If no tick comes, it closes
     * the network and leaves the hooks to a later one.
     */
    @Override
    public void close() {
        core.loop.close();
    }

    /** {@return a label for logs, such as {@code Server} or {@code Client 2}} */
    @Override
    public String toString() {
        return core.toString();
    }

    /**
     * Collects what a world needs. Get one from {@link NetWorld#builder} to host a game or to join one. It can build several
     * worlds. Not safe for use by several threads.
     */
    public static final class Builder {
        private static final int MOST_BYTES = 1 << 26;
        private static final int LONGEST_VERSION = 100;
        private static final int LONGEST_TOKEN = 100;

        private final WorldSettings settings = new WorldSettings();
        private final LimitSettings limits = new LimitSettings();
        private final WorldFactory factory = new WorldFactory(settings, limits);

        private Builder() {}

        /** {@return this builder} Adds a level, in place of any with the same name. A server starts in the first. */
        public Builder level(Level level) {
            settings.levels.put(level.getName(), level);
            return this;
        }

        /** {@return this builder} Makes other levels on demand, by name, or returns null. On a client the server picks the name. */
        public Builder levels(Function<String, @Nullable Level> source) {
            settings.levelSource = requireNonNull(source);
            return this;
        }

        /**
         * {@return this builder} Loads the levels that {@link #level} and {@link #levels} do not have, without stalling a frame. Any
         * thread may complete the stage, with null if there is no such level. Meanwhile a client is
         * {@link ConnectionState#LOADING}, and a server that travels stays in its old level.
         */
        public Builder levelLoader(Function<String, ? extends CompletionStage<? extends @Nullable Level>> loader) {
            settings.levelLoader = requireNonNull(loader);
            return this;
        }

        /**
         * {@return this builder} Names the room that a client asks for, in up to 64 characters. The default is the empty name, which a server
         * with one world has unless it is given another here.
         */
        public Builder room(String name) {
            settings.room = RoomName.checked(name);
            return this;
        }

        /**
         * {@return this builder} Gives what a server tells a {@link ServerQuery}, such as its name and its map. Anyone who can reach the
         * server can read it. The supplier runs on the ticking thread, once in a tick in which someone asks. A status has at most 1,000
         * bytes, counting its UTF-8 and 4 for each entry. If it has more or the supplier throws, the answer has an empty status, and
         * {@link #onError} is told the first time.
         */
        public Builder status(Supplier<Map<String, String>> status) {
            settings.status = requireNonNull(status);
            return this;
        }

        /** {@return this builder} Names this build, in up to 100 characters. A client whose version is not its server's is turned away. */
        public Builder gameVersion(String version) {
            within("The length of gameVersion", version.length(), 0, LONGEST_VERSION);
            settings.gameVersion = version;
            return this;
        }

        /**
         * {@return this builder} Sets this build's protocol, the highest number in its {@link Since} marks. The default is 1. A connection
         * speaks the lower of its two sides' protocols, and leaves out whatever is newer than that.
         */
        public Builder protocol(int newest) {
            settings.protocol = within("protocol", newest, 1, Integer.MAX_VALUE - 1);
            return this;
        }

        /**
         * {@return this builder} Sets the oldest protocol that this side still speaks, at most 31 below its own. By default it speaks only
         * its own. A connection that would need an older one closes as {@link DisconnectReason#INCOMPATIBLE}.
         */
        public Builder oldestProtocol(int oldest) {
            settings.oldestProtocol = within("oldestProtocol", oldest, 1, Integer.MAX_VALUE - 1);
            return this;
        }

        /** * {@return this builder} Has a server compare these classes of actors or components with each client's before it logs in,
         * even if it has yet to use them. The game mode's classes, and those that it has used, need not be named.
         */
        public Builder verifyAtJoin(Class<?>... classes) {
            for (Class<?> type : classes) {
                if (!Actor.class.isAssignableFrom(type) && !ActorComponent.class.isAssignableFrom(type)) {
                    throw new IllegalArgumentException("verifyAtJoin takes actors and components, but " + type.getName()
                            + " is neither. A data type is compared with each class that uses it.");
                }
                ActorTypes.of(type.asSubclass(NetObject.class));
                settings.verified.add(type.asSubclass(NetObject.class));
            }
            return this;
        }

        /**
         * {@return this builder} Has a client get back to its server when the connection is lost or silent, if that has a
         * {@link #reconnectWindow}. The supplier makes a new transport for each attempt, on the ticking thread. The world owns those.
         * Once the client has travelled with an invite, {@link #travelWith} makes them instead.
         */
        public Builder reconnectWith(Supplier<? extends ClientTransport> transports) {
            settings.transports = requireNonNull(transports);
            return this;
        }

        /**
         * {@return this builder} Has a client follow {@link PlayerController#clientTravel}, which otherwise closes it. The function makes a
         * transport from an invite, as {@code QuicClient::to} does, on the ticking thread. The server chooses the invite, and the
         * {@linkplain #option options} go to whomever it names. To refuse one, throw.
         */
        public Builder travelWith(Function<String, ? extends ClientTransport> transports) {
            settings.travelTransports = requireNonNull(transports);
            return this;
        }

        /** {@return this builder} Has a client take over the seat of an earlier world, whose {@link NetWorld#getRejoinToken} this is. */
        public Builder rejoin(String token) {
            String text = Platform.strip(requireNonNull(
                    token, "the rejoin token is null; a server gives one only if it has a reconnectWindow"));
            settings.rejoinToken = new Secret(text.substring(0, Math.min(text.length(), LONGEST_TOKEN)));
            return this;
        }

        /** {@return this builder} Adds an option for the local player's login. All options together may take 8 KiB. */
        public Builder option(String key, String value) {
            settings.options.put(requireNonNull(key), requireNonNull(value, key));
            return this;
        }

        /** {@return this builder} Gives actors something of the game's own, through {@link NetWorld#getService}. */
        public <T> Builder service(Class<T> type, T instance) {
            settings.services.put(type, type.cast(requireNonNull(instance)));
            return this;
        }

        /** {@return this builder} Sets the rate of the fixed steps, from 1 to 240. The default is 30. A client learns its server's. */
        public Builder stepsPerSecond(int steps) {
            settings.stepRate = new StepRate(within("stepsPerSecond", steps, 1, StepRate.MOST_PER_SECOND));
            return this;
        }

        /** {@return this builder} Plugs in one of OnRep's modules, such as saves, a recorder or metrics. */
        public Builder with(WorldModule module) {
            settings.modules.add(requireNonNull(module));
            return this;
        }

        /** {@return this builder} Adds a listener. */
        public Builder listener(WorldListener listener) {
            settings.listeners.add(requireNonNull(listener));
            return this;
        }

        /**
         * {@return this builder} Takes the exceptions of game code, which are otherwise logged. What the handler itself
         * throws comes out of {@link NetWorld#tick} once that tick is complete.
         */
        public Builder onError(Consumer<Throwable> handler) {
            settings.onError = requireNonNull(handler);
            return this;
        }

        /** {@return this builder} Sets whether the world accounts for each bit that it sends, for {@link NetWorld#getProfile}. */
        public Builder profiling(boolean on) {
            settings.profiling = on;
            return this;
        }

        /** {@return this builder} Limits one actor's state, and the arguments of one call from the server. The default is 1 MiB. */
        public Builder maxStateBytes(int bytes) {
            limits.stateBytes = within("maxStateBytes", bytes, 1, MOST_BYTES);
            return this;
        }

        /** {@return this builder} Limits the arguments of one {@code @Server} call. The default is 64 KiB. */
        public Builder maxClientCallBytes(int bytes) {
            limits.clientCallBytes = within("maxClientCallBytes", bytes, 1, MOST_BYTES);
            return this;
        }

        /** {@return this builder} Limits how deeply values may lie inside each other. The default is 32. */
        public Builder maxNesting(int depth) {
            limits.nesting = within("maxNesting", depth, 1, WireType.MAX_DEPTH);
            return this;
        }

        /** {@return this builder} Limits the reliable data that waits for one peer, beyond which it is disconnected. The default is 4 MiB. */
        public Builder maxReliableBacklogBytes(int bytes) {
            limits.backlogBytes = within("maxReliableBacklogBytes", bytes, 1, Integer.MAX_VALUE);
            return this;
        }

        /** {@return this builder} Limits what this world sends to one peer. The default is 100,000. */
        public Builder maxBytesPerSecond(int bytes) {
            limits.bytesPerSecond = within("maxBytesPerSecond", bytes, 500, MOST_BYTES);
            return this;
        }

        /**
         * {@return this builder} Limits the calls that a server takes from one client. Beyond it, reliable calls wait their turn and
         * unreliable ones are dropped. The default is 600.
         */
        public Builder maxCallsPerSecond(int calls) {
            limits.callsPerSecond = within("maxCallsPerSecond", calls, 1, Integer.MAX_VALUE);
            return this;
        }

        /**
         * {@return this builder} Limits the bytes of the calls and results that a server takes from one client, apart from those in the
         * background. Beyond it, reliable calls wait their turn and unreliable ones are dropped. The default is 100,000.
         */
        public Builder maxClientBytesPerSecond(int bytes) {
            limits.clientBytesPerSecond = within("maxClientBytesPerSecond", bytes, 500, Integer.MAX_VALUE);
            return this;
        }

        /**
         * {@return this builder} Limits the background data that a server holds for all its clients together. From a third of it on, calls
         * that ask for more wait. Beyond it, the client for which the most waits is disconnected. The default is 128 MiB, and the limit is
         * never less than {@linkplain #maxBackgroundCallBytes what may wait for one client}.
         */
        public Builder maxTotalBackgroundBytes(int bytes) {
            limits.totalBackgroundBytes = within("maxTotalBackgroundBytes", bytes, 1, Integer.MAX_VALUE);
            return this;
        }

        /** {@return this builder} Limits a server's clients; it refuses the rest. The default is 256. */
        public Builder maxConnections(int count) {
            limits.connections = within("maxConnections", count, 1, Integer.MAX_VALUE);
            return this;
        }

        /**
         * {@return this builder} Limits a server's clients from one IPv4 address or IPv6 /64; it refuses the rest. Loopback is exempt, and
         * so is a transport whose addresses are not IP addresses. The default is 16.
         */
        public Builder maxConnectionsPerAddress(int count) {
            limits.connectionsPerAddress = within("maxConnectionsPerAddress", count, 1, Integer.MAX_VALUE);
            return this;
        }

        /** {@return this builder} Limits how long a peer may be silent. The default is 15 seconds. */
        public Builder timeout(Duration timeout) {
            limits.timeoutNanos = nanos("timeout", timeout);
            return this;
        }

        /** {@return this builder} Limits how long a client may take to load a level. The default is 60 seconds. */
        public Builder loadingTimeout(Duration timeout) {
            limits.loadingTimeoutNanos = nanos("loadingTimeout", timeout);
            return this;
        }

        /** {@return this builder} Limits how long {@link GameMode#preLoginAsync} may take. The default is 10 seconds. */
        public Builder admissionTimeout(Duration timeout) {
            limits.admissionTimeoutNanos = nanos(
                    "admissionTimeout",
                    timeout,
                    Duration.ofMillis(1),
                    Duration.ofDays(365),
                    "one millisecond to 365 days");
            return this;
        }

        /** {@return this builder} Has a server keep the seat of a lost connection for so long, up to an hour. The default is zero. */
        public Builder reconnectWindow(Duration window) {
            limits.reconnectWindowNanos =
                    nanos("reconnectWindow", window, Duration.ZERO, Duration.ofHours(1), "zero to one hour");
            return this;
        }

        /**
         * {@return this builder} Limits the arguments or the result of one background call from a server. Twice as much may wait for
         * one peer, beyond which it is disconnected. The default is 64 MiB.
         */
        public Builder maxBackgroundCallBytes(int bytes) {
            limits.backgroundCallBytes = within("maxBackgroundCallBytes", bytes, 1, Limits.MOST_BACKGROUND_BYTES);
            return this;
        }

        /** {@return this builder} Limits the background calls to one peer, apart from {@link #maxBytesPerSecond}. The default is 2,000,000. */
        public Builder maxBackgroundBytesPerSecond(int bytes) {
            limits.backgroundBytesPerSecond = within("maxBackgroundBytesPerSecond", bytes, 500, MOST_BYTES);
            return this;
        }

        /** {@return this builder} Limits how far back a client's times may lie, and history goes, up to 10 seconds. The default is one. */
        public Builder maxRewind(Duration most) {
            limits.rewindNanos = nanos("maxRewind", most, Duration.ZERO, Duration.ofSeconds(10), "zero to ten seconds");
            return this;
        }

        /** {@return a world without a network, with its first level started and one player logged in} */
        public NetWorld standalone() {
            return factory.standalone();
        }

        /** {@return a server with its first level started and its own player logged in} It owns the transport. */
        public NetWorld listenServer(ServerTransport transport) {
            return factory.server(NetMode.LISTEN_SERVER, requireNonNull(transport));
        }

        /** {@return a server with its first level started} It owns the transport. */
        public NetWorld dedicatedServer(ServerTransport transport) {
            return factory.server(NetMode.DEDICATED_SERVER, requireNonNull(transport));
        }

        /** {@return a client, which connects as it is ticked} It owns the transport. A failure shows in {@link NetWorld#getDisconnect}. */
        public NetWorld connect(ClientTransport transport) {
            return factory.client(requireNonNull(transport));
        }

        private static int within(String limit, int value, int least, int most) {
            if (value < least || value > most) {
                throw new IllegalArgumentException(
                        limit + " is " + value + ", outside the range " + least + " to " + most + ".");
            }
            return value;
        }

        private static long nanos(String limit, Duration value) {
            return nanos(limit, value, Duration.ofSeconds(1), Duration.ofDays(365), "one second to 365 days");
        }

        private static long nanos(String limit, Duration value, Duration least, Duration most, String range) {
            if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
                throw new IllegalArgumentException(limit + " is " + value + ", outside the range of " + range + ".");
            }
            return value.toNanos();
        }
    }
}
