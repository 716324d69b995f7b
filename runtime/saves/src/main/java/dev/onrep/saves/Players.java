package dev.onrep.saves;

import static dev.onrep.saves.level.SavedLevel.UNLOADABLE;

import dev.onrep.saves.image.Ids;
import dev.onrep.saves.level.Contents;
import dev.onrep.saves.store.Lease;
import dev.onrep.saves.store.Tenant;
import dev.onrep.saves.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The records of the players whom one world holds, from the acceptance of a login until the save of the last logout. */
final class Players {
    static final String LOCAL = "local";

    private static final System.Logger LOG = System.getLogger(Players.class.getName());
    private static final int LONGEST_ID = 256;

    private static final class Held {
        final Loader loader;
        final CompletableFuture<Optional<String>> answer = new CompletableFuture<>();

        @Nullable
        Contents contents;

        /** The logins that have this id. A second one replaces the first, and takes the record over without a trip to the database. */
        int claims;

        boolean hasPlayed;

        Held(Loader loader) {
            this.loader = loader;
        }
    }

    private final Tenant tenant;
    private final Settings settings;
    private final Consumer<SaveException> onFailure;
    private final Map<String, Held> byName = new ConcurrentHashMap<>();
    private final List<Held> loading = new ArrayList<>();
    private @Nullable Held local;
    private boolean hasReportedOutage;

    Players(Tenant tenant, Settings settings, Consumer<SaveException> onFailure) {
        this.tenant = tenant;
        this.settings = settings;
        this.onFailure = onFailure;
    }

    void loadLocal(String slot, List<ClassLoader> loaders) {
        String name = Ids.ofPlayer(LOCAL, slot);
        Held held = new Held(new Loader(tenant, settings, name));
        byName.put(name, held);
        local = held;
        held.claims++;
        held.contents = held.loader.await(loaders).contents();
    }

    /** Any thread may ask. */
    boolean holds(String id) {
        return byName.containsKey(Ids.ofPlayer(id, ""));
    }

    CompletableFuture<Optional<String>> claim(String id) {
        Optional<String> refusal = refusalOf(id);
        if (refusal.isPresent()) {
            return CompletableFuture.completedFuture(refusal);
        }
        Held held = byName.computeIfAbsent(Ids.ofPlayer(id, ""), name -> {
            Held made = new Held(new Loader(tenant, settings, name));
            loading.add(made);
            return made;
        });
        held.claims++;
        return held.answer;
    }

    private Optional<String> refusalOf(String id) {
        if (id.length() > LONGEST_ID) {
            return Optional.of(
                    "The player id has " + id.length() + " characters, over the limit of " + LONGEST_ID + ".");
        }
        return local != null && byName.get(Ids.ofPlayer(id, "")) == local
                ? Optional.of("The player id " + LOCAL + " is the host's.")
                : Optional.empty();
    }

    /** Returns whether the player's record can go only with a save. */
    boolean release(String id) {
        Held held = refusalOf(id).isPresent() ? null : byName.get(Ids.ofPlayer(id, ""));
        if (held == null || --held.claims > 0) {
            return false;
        } else if (!held.hasPlayed) {
            if (held.loader.lease.waitsForAnother()) {
                LOG.log(
                        System.Logger.Level.INFO,
                        "A login has ended while it waited for the save " + held.loader.lease.name()
                                + ". The player is still logged in to another room or server.");
            }
            byName.remove(held.loader.lease.name());
            loading.remove(held);
            tenant.giveUp(held.loader.lease);
            held.answer.complete(Optional.of(UNLOADABLE));
        }
        return held.hasPlayed;
    }

    /** Answers the logins whose records have come. */
    void poll(List<ClassLoader> loaders) {
        for (Held held : loading.isEmpty() ? List.<Held>of() : List.copyOf(loading)) {
            try {
                Loader.Loaded loaded = held.loader.poll(loaders);
                if (loaded == null) {
                    reportOutage(held.loader.lease.failure());
                } else {
                    held.contents = loaded.contents();
                    answer(held, Optional.empty());
                    // The other logins of the same outage keep their failures until their own turns.
                    hasReportedOutage &= loading.stream().anyMatch(each -> each.loader.lease.failure() != null);
                }
            } catch (SaveException e) {
                onFailure.accept(e);
                answer(held, Optional.of(UNLOADABLE));
            }
        }
    }

    private void answer(Held held, Optional<String> refusal) {
        loading.remove(held);
        held.answer.complete(refusal);
    }

    private void reportOutage(@Nullable SaveException failure) {
        if (failure != null && !hasReportedOutage) {
            onFailure.accept(new SaveException("Logins wait for their saves, since " + failure.getMessage(), failure));
            hasReportedOutage = true;
        }
    }

    /** Returns the record of a player who is logging in, or null for one without an id. From now on, each save depends on its lease. */
    @Nullable
    Contents play(@Nullable String id, boolean isLocal) {
        Held held = isLocal ? local : id == null ? null : byName.get(Ids.ofPlayer(id, ""));
        if (held == null) {
            return null;
        } else if (!held.hasPlayed && held.loader.lease.isLost()) {
            throw new SaveException(
                    "Another server has taken " + held.loader.lease.name() + " during the login.", null);
        }
        held.hasPlayed = true;
        return held.contents;
    }

    /** Adds the players to a save, and lets go of those who have left. */
    void addTo(Transaction save, boolean isLast) {
        byName.values().removeIf(held -> {
            boolean goes = held.hasPlayed && (isLast || held.claims == 0);
            if (goes) {
                save.release(held.loader.lease, 0);
            } else if (held.hasPlayed) {
                save.include(held.loader.lease, 0);
            }
            return goes;
        });
    }

    /** Returns a lease that a save depends on, and that another server has taken since the last call. */
    @Nullable
    Lease findLost() {
        if (!tenant.takeLoss()) {
            return null;
        }
        for (Held held : byName.values()) {
            if (held.hasPlayed && held.loader.lease.isLost()) {
                return held.loader.lease;
            }
        }
        return null;
    }

    /** Gives up the records that are left, of which nothing is still to be saved. */
    void close() {
        byName.values().forEach(held -> tenant.giveUp(held.loader.lease));
        byName.clear();
        List.copyOf(loading).forEach(held -> answer(held, Optional.of(UNLOADABLE)));
    }
}
