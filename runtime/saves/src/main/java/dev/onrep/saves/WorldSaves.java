package dev.onrep.saves;

import static java.util.Objects.requireNonNull;

import dev.onrep.Level;
import dev.onrep.NetMode;
import dev.onrep.PlayerController;
import dev.onrep.saves.image.Ids;
import dev.onrep.saves.image.Json;
import dev.onrep.saves.level.Contents;
import dev.onrep.saves.level.RecordCheck;
import dev.onrep.saves.level.Rows;
import dev.onrep.saves.level.SavedLevel;
import dev.onrep.saves.store.Database;
import dev.onrep.saves.store.Lease;
import dev.onrep.saves.store.Tenant;
import dev.onrep.saves.store.Transaction;
import dev.onrep.saves.store.WriteQueue;
import dev.onrep.spi.module.AuthorityView;
import dev.onrep.spi.module.ModuleHost;
import dev.onrep.spi.module.WorldHooks;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Decides when one world loads and saves. */
final class WorldSaves implements WorldHooks {
    final String slot;

    private final ModuleHost host;
    private final Settings settings;
    private final Map<ModuleHost, WorldSaves> open;
    private final Tenant tenant;
    private final WriteQueue queue;
    private final Requests requests = new Requests();
    private final Players players;
    private final Rows rows;

    @SuppressWarnings("NullAway.Init") // It is set as the world starts, before any other hook.
    private AuthorityView authority;

    private List<ClassLoader> loaders = List.of();

    /** The record of the level that comes next, while it is being fetched and once it is there. */
    private @Nullable Loader coming;

    private Loader.@Nullable Loaded next;
    private @Nullable SavedLevel building;
    private @Nullable SavedLevel level;
    private @Nullable Contents loggingIn;
    private volatile boolean isNewWorld;
    private boolean hasTicked;
    private boolean isDue;
    private boolean hasFailed;
    private long savedNanos;

    /** The first field that could not be copied since the last save. */
    private @Nullable SaveException uncopied;

    WorldSaves(ModuleHost host, Database database, Settings settings, String slot, Map<ModuleHost, WorldSaves> open) {
        this.host = host;
        this.settings = settings;
        this.slot = slot;
        this.open = open;
        rows = new Rows(settings.version());
        tenant = new Tenant(database, Json::referencesIn);
        queue = tenant.queue;
        players = new Players(tenant, settings, host::report);
    }

    boolean isNewWorld() {
        return isNewWorld;
    }

    boolean isCalledFromWithin() {
        return host.isCalledFromWithin();
    }

    @Override
    public void starting(AuthorityView view, Level first) {
        authority = view;
        loaders = authority.classLoadersOf(first);
        coming = new Loader(tenant, settings, recordName(first));
        next = checked(coming.await(loaders));
        if (host.world().getNetMode() != NetMode.DEDICATED_SERVER) {
            players.loadLocal(slot, loaders);
        }
    }

    private String recordName(Level of) {
        return Ids.ofWorld(slot, host.world().getRoom(), of.getName());
    }

    @Override
    public boolean prepareTravel(Level destination) {
        String name = recordName(destination);
        if (coming == null || !coming.lease.name().equals(name)) {
            callOffComing();
        }
        if (level != null && level.record.lease.name().equals(name)) {
            next = new Loader.Loaded(level.record, false, 0);
        } else if (coming == null) {
            // Looking for the answer in this tick would race with the writer.
            coming = new Loader(tenant, settings, name);
        } else if (next == null) {
            try {
                Loader.Loaded loaded = coming.poll(authority.classLoadersOf(destination));
                next = loaded == null ? null : checked(loaded);
            } catch (SaveException e) {
                callOffComing();
                throw e;
            }
        }
        return next != null;
    }

    private static Loader.Loaded checked(Loader.Loaded world) {
        refuseIfThrows(world.contents(), () -> RecordCheck.ofWorld(world.contents()));
        return world;
    }

    private static void refuseIfThrows(Contents record, Runnable loading) {
        Throwable error = AuthorityView.attempt(loading);
        if (error != null) {
            throw Loader.refusal(record.lease, "", error);
        }
    }

    private void callOffComing() {
        if (coming != null) {
            tenant.giveUp(coming.lease);
        }
        coming = null;
        next = null;
    }

    @Override
    public void levelBuilding(Level built) {
        Loader.Loaded loaded = requireNonNull(next);
        loaders = authority.classLoadersOf(built);
        isNewWorld = loaded.isNew();
        authority.skipTo(loaded.gameNanos());
        building = new SavedLevel(authority, loaded.contents(), rows, this::noteUncopied);
        authority.observe(building);
    }

    /** Only a level that has been restored whole is ever saved. */
    @Override
    public void levelBuilt() {
        SavedLevel built = requireNonNull(building);
        Throwable error = AuthorityView.attempt(() -> built.restoreWorld(host.world()));
        if (error != null) {
            authority.observe(null);
            throw Loader.refusal(built.record.lease, "", error);
        }
        level = built;
        building = null;
        coming = null;
        next = null;
        hasTicked = false;
        savedNanos = authority.networkNanos();
    }

    @Override
    public void levelEnding(boolean isLast) {
        SavedLevel ending = level;
        if (ending != null) {
            boolean comesAgain = !isLast && requireNonNull(next).contents() == ending.record;
            save(ending, !comesAgain, isLast);
            ending.end();
            next = isLast && coming == null ? null : next;
            level = null;
            authority.observe(null);
        }
    }

    @Override
    public CompletionStage<Optional<String>> claimPlayer(String playerId) {
        for (WorldSaves other : open.values()) {
            if (other != this && other.players.holds(playerId)) {
                other.giveUpPlayer(playerId);
            }
        }
        return players.claim(playerId);
    }

    /** The newer login wins, so that a client that has crashed in one room does not lock its player out of the others. Any thread may call this. */
    private void giveUpPlayer(String playerId) {
        try {
            host.world().execute(() -> authority.dismissPlayer(playerId));
        } catch (RejectedExecutionException e) {
            // A world that is closing logs everyone out, and one that no longer ticks cannot.
        }
    }

    @Override
    public void releasePlayer(String playerId) {
        isDue |= players.release(playerId);
    }

    @Override
    public void loggingIn(@Nullable String playerId, boolean isLocal) {
        SavedLevel current = requireNonNull(level);
        Contents record = players.play(playerId, isLocal);
        loggingIn = record;
        if (record != null) {
            current.finishLeaving(record);
            refuseIfThrows(record, () -> RecordCheck.ofPlayer(record));
            if (!record.resting.isEmpty()) {
                authority.holdBeginPlay();
            }
        }
    }

    @Override
    public void loggedIn(PlayerController player) {
        SavedLevel current = requireNonNull(level);
        Contents record = loggingIn;
        loggingIn = null;
        refuseIfThrows(record == null ? current.record : record, () -> current.join(player, record));
    }

    @Override
    public void loggingOut(PlayerController player) {
        if (level != null) {
            level.loggingOut(player);
        }
    }

    @Override
    public void loggedOut(PlayerController player) {
        if (level != null) {
            level.loggedOut(player);
        }
    }

    /** A tick takes only what earlier ticks have asked the writer for, so that a test does not depend on that thread's speed. */
    @Override
    public void tickBeginning(long periodNanos) {
        players.poll(loaders);
    }

    @Override
    public void tickEnded() {
        SavedLevel current = level;
        if (current == null) {
            return;
        }
        requests.tellDurable();
        current.endTick((record, error) -> host.report(Loader.refusal(record.lease, "", error)));
        if (isDue || requests.wantSave() || authority.networkNanos() - savedNanos >= settings.interval.toNanos()) {
            save(current, false, false);
        } else if (!hasTicked) {
            // The first comparison copies every actor. That belongs to the loading, and not to the first save.
            current.update();
        }
        hasTicked = true;
        checkWriter(current);
    }

    private void save(SavedLevel current, boolean releasesLevel, boolean isLast) {
        current.update();
        Transaction save = rows.take();
        save.include(current.record.lease, authority.gameNanos());
        if (releasesLevel) {
            save.release(current.record.lease, authority.gameNanos());
        }
        players.addTo(save, isLast);
        requests.answerWith(save, uncopied);
        uncopied = null;
        isDue = false;
        savedNanos = authority.networkNanos();
        save.setMadeNanos(savedNanos);
        tenant.write(save);
    }

    /** The network's clock starts with the world, so before its first save this is the age of what it has loaded. */
    @Override
    public long saveAgeNanos() {
        return authority == null ? 0 : authority.networkNanos() - queue.durableNanos();
    }

    private void noteUncopied(SaveException why) {
        uncopied = uncopied == null ? why : uncopied;
        host.report(why);
    }

    private void checkWriter(SavedLevel current) {
        SaveException failure = queue.takeNewFailure();
        if (failure != null) {
            host.report(new SaveException(
                    "A save has failed, and is tried again each second. " + failure.getMessage(), failure.getCause()));
        }
        Lease lost = current.record.lease.isLost() ? current.record.lease : players.findLost();
        SaveException fatal = lost == null ? queue.refusal() : lost.loss();
        if (fatal != null) {
            fail(fatal);
        }
    }

    private void fail(SaveException why) {
        if (!hasFailed) {
            hasFailed = true;
            host.report(why);
            authority.close(String.valueOf(why.getMessage()));
        }
    }

    void request(SaveFuture.Request request) {
        requests.add(request);
    }

    void tellDurable() {
        requests.tellDurable();
    }

    /** Makes the saves that are asked for now, and returns true, if the caller is the thread that would otherwise have to tick first. */
    boolean saveIfTicker() {
        if (isCalledFromWithin()) {
            throw new IllegalStateException(
                    "A tick cannot wait for a save, which is made at its end. Use thenRun, or wait between ticks.");
        } else if (!host.isTickingThread()) {
            return false;
        }
        host.betweenTicks(() -> {
            if (level != null && requests.wantSave()) {
                save(level, false, false);
            }
        });
        return true;
    }

    @Override
    public void settle() {
        tenant.settle();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Failing the futures cannot fail.
    public void abandoned() {
        open.remove(host);
        tenant.abandon();
        // The caller must not run what the game has chained to these futures, and the world's own thread may never.
        CompletableFuture.runAsync(() -> requests.close(new SaveException("The world has stopped responding.", null)));
    }

    @Override
    public void closed() {
        open.remove(host);
        // After a level that has failed to start, an earlier save may still need these leases, so they wait for it.
        Transaction rest = new Transaction();
        players.addTo(rest, true);
        if (next != null && coming == null) {
            rest.release(next.contents().lease, authority.gameNanos());
        }
        if (!rest.isEmpty()) {
            tenant.write(rest);
        }
        callOffComing();
        players.close();
        tenant.leave();
        SaveException failure = tenant.whyUnwritten();
        SaveException why = failure == null
                ? queue.refusal()
                : new SaveException(
                        "The world has closed unsaved. The save is tried again for as long as this process lives. "
                                + failure.getMessage(),
                        failure.getCause());
        if (why != null) {
            fail(why);
        }
        requests.close(why == null ? new SaveException("The world has closed.", null) : why);
    }
}
