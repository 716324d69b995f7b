package dev.onrep.saves;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.onrep.NetMode;
import dev.onrep.saves.image.Ids;
import dev.onrep.saves.image.Json;
import dev.onrep.saves.store.Database;
import dev.onrep.saves.store.Deletion;
import dev.onrep.spi.module.ModuleHost;
import dev.onrep.spi.module.WorldHooks;
import dev.onrep.spi.module.WorldModule;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the actors that have {@code @SaveGame} fields in a database. Give it to {@link dev.onrep.NetWorld.Builder#with} on a server or a
 * standalone world; a client ignores it. Game code gets its own world's from {@code getWorld().getService(Saves.class)}.
 *
 * <p>It can serve several worlds, and any thread may use it. A setting holds for the worlds that start afterwards. It needs no closing:
 * the database is open while a world uses it.
 */
public final class Saves implements WorldModule {
    private static final int LONGEST_SLOT = 100;

    private final Database database;
    private final Settings settings;
    private final Map<ModuleHost, WorldSaves> open;

    /** The one world that these stand for, if they came from its {@code getService}. */
    private final @Nullable ModuleHost only;

    private final @Nullable String slot;

    private Saves(
            Database database,
            Settings settings,
            Map<ModuleHost, WorldSaves> open,
            @Nullable ModuleHost only,
            @Nullable String slot) {
        this.database = database;
        this.settings = settings;
        this.open = open;
        this.only = only;
        this.slot = slot;
    }

    /** {@return saves in a SQLite file, which is made if it is missing} One process at a time can have the file open. */
    public static Saves in(Path file) {
        return in(Database.sqlite(file));
    }

    /** {@return saves in a PostgreSQL, which any number of servers can share} All worlds that are given one source use one connection. */
    public static Saves in(DataSource postgres) {
        return in(Database.postgres(requireNonNull(postgres)));
    }

    private static Saves in(Database database) {
        return new Saves(database, new Settings(), new ConcurrentHashMap<>(), null, null);
    }

    /**
     * {@return other saves in the same database and with the same settings, for the builder} Their levels and their local player are
     * apart from those of any other slot. A player with an account is the same in all. A name has 1 to 100 characters.
     */
    public Saves slot(String name) {
        return new Saves(database, settings, open, null, checked(name));
    }

    private static String checked(String slotName) {
        if (slotName.isEmpty() || slotName.length() > LONGEST_SLOT) {
            throw new IllegalArgumentException("A slot's name has 1 to " + LONGEST_SLOT
                    + " characters, but this one has " + slotName.length() + ".");
        }
        return slotName;
    }

    /**
     * {@return these saves} Lets a load drop what the game no longer has: a field such as {@code game.Chest.locked}, a member or a
     * constant of a data type, or a whole class.
     */
    public Saves discard(String qualifiedName) {
        if (qualifiedName.isBlank()) {
            throw new IllegalArgumentException("discard needs a qualified name, such as game.Chest.locked.");
        }
        return set(() -> settings.discarded.add(qualifiedName.strip().replace('$', '.')));
    }

    /**
     * {@return these saves} Has a step rewrite the JSON of each actor that was saved below a version, as that is loaded. A build saves
     * with its highest such version, or else 0. Steps run in the order of their versions. One that empties the object drops the actor.
     *
     * @throws IllegalArgumentException if the version is below 1, or has a step already
     */
    public Saves migration(int version, Consumer<ObjectNode> step) {
        return set(() -> {
            if (version < 1 || settings.migrations.putIfAbsent(version, requireNonNull(step)) != null) {
                throw new IllegalArgumentException(
                        "Each migration needs a version of its own, from 1 up, so " + version + " will not do.");
            }
        });
    }

    /** {@return these saves} Sets how often a world saves by itself, from a millisecond to a day. The default is a minute. */
    public Saves every(Duration interval) {
        return set(() -> settings.interval = within("every", interval, Duration.ofMillis(1), Duration.ofDays(1)));
    }

    /**
     * {@return these saves} Sets how long a silent server keeps its worlds and players in PostgreSQL, from a second to an hour. The
     * default is 8 seconds. With a longer one, a login after a crash needs a longer {@code admissionTimeout}.
     */
    public Saves lease(Duration length) {
        return set(() -> settings.lease = within("lease", length, Duration.ofSeconds(1), Duration.ofHours(1)));
    }

    private Saves set(Runnable change) {
        synchronized (settings) {
            change.run();
        }
        return this;
    }

    private static Duration within(String setter, Duration value, Duration least, Duration most) {
        if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
            throw new IllegalArgumentException(
                    setter + " is " + value + ", outside the range " + least + " to " + most + ".");
        }
        return value;
    }

    /**
     * {@return whether the world's level had never been saved when it was loaded} Ask in {@code startPlay}, and generate the level if so.
     *
     * @throws IllegalStateException if no world has these saves, or several have and the caller is inside none of them
     */
    public boolean isNewWorld() {
        List<WorldSaves> meant = worldsMeant("isNewWorld");
        if (meant.size() > 1) {
            throw new IllegalStateException(meant.size()
                    + " worlds have these saves. Ask those of one, which world.getService(Saves.class) gives.");
        }
        return meant.get(0).isNewWorld();
    }

    /**
     * {@return a future that completes when a save, made at the end of this tick or the next, is durable} It saves the world that the
     * caller is inside, or else all that have these saves. The future completes on a ticking thread. It waits through failed writes, and
     * fails if the world closes unsaved. Between ticks, the ticking thread itself may wait for it.
     *
     * @throws IllegalStateException if no world has these saves
     */
    public CompletableFuture<@Nullable Void> save() {
        return SaveFuture.request(worldsMeant("save"));
    }

    /**
     * {@return a future that completes when the levels of a slot or a room, and a slot's local player, are deleted for good} It waits
     * for the worlds that have any of them to close, for 30 seconds or two leases, and then fails with nothing deleted. A world of this
     * process that loads them after this call finds them gone. The future completes on no world's thread.
     *
     * @throws IllegalArgumentException unless the name has 1 to 100 characters
     */
    public CompletableFuture<@Nullable Void> delete(String slotOrRoom) {
        return deleteRecords(Ids.ofPlayer(Players.LOCAL, checked(slotOrRoom)), Ids.worldsIn(slotOrRoom));
    }

    /** {@return a future that completes when a player's record is deleted for good} It waits for their logout, as {@link #delete} waits. */
    public CompletableFuture<@Nullable Void> deletePlayer(String playerId) {
        return deleteRecords(Ids.ofPlayer(playerId, ""), null);
    }

    private CompletableFuture<@Nullable Void> deleteRecords(String name, @Nullable String prefix) {
        return new Deletion(name, prefix, settings.patienceMillis()).start(database, Json::referencesIn);
    }

    private List<WorldSaves> worldsMeant(String method) {
        List<WorldSaves> own = only != null
                ? Stream.ofNullable(open.get(only)).toList()
                : open.values().stream()
                        .filter(world -> slot == null || slot.equals(world.slot))
                        .toList();
        if (own.isEmpty()) {
            throw new IllegalStateException(method
                    + " was called on saves that no open world has. Give them to with(...) on a server's builder.");
        }
        List<WorldSaves> around =
                own.stream().filter(WorldSaves::isCalledFromWithin).toList();
        return around.isEmpty() ? own : around;
    }

    /** Only the runtime calls this. */
    @Override
    public WorldHooks attach(ModuleHost host) {
        if (host.world().getNetMode() == NetMode.CLIENT) {
            return new WorldHooks() {};
        } else if (open.containsKey(host)) {
            throw new IllegalStateException("A world can have one Saves, but its builder was given more.");
        }
        WorldSaves world = new WorldSaves(host, database, settings.copy(), slot == null ? "" : slot, open);
        open.put(host, world);
        host.provide(Saves.class, new Saves(database, settings, open, host, slot));
        return world;
    }
}
