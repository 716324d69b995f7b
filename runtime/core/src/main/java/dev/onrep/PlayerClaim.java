package dev.onrep;

import dev.onrep.internal.base.Awaited;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.session.LoginDecision;
import dev.onrep.internal.session.RemoteClient;
import dev.onrep.spi.module.WorldHooks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** One login's hold on its player in the world's modules, from the game's acceptance until the logout. */
final class PlayerClaim {
    private final WorldCore world;
    private final RemoteClient client;
    private final boolean hasModules;
    private final List<WorldHooks> holders = new ArrayList<>(0);
    private @Nullable String playerId;
    private boolean released;

    PlayerClaim(WorldCore world, RemoteClient client) {
        this.world = world;
        this.client = client;
        hasModules = !world.modules.hooks.isEmpty();
    }

    @Nullable
    String playerId() {
        return playerId;
    }

    /** Asks the modules about a login that the game has accepted. Any thread may call this. */
    CompletionStage<LoginDecision> confirm(LoginDecision games) {
        String id = games.playerId();
        if (!hasModules || games.refusal() != null || id == null) {
            return CompletableFuture.completedFuture(games);
        }
        CompletableFuture<LoginDecision> onTickingThread = new CompletableFuture<>();
        CompletionStage<LoginDecision> confirmed = onTickingThread.thenCompose(decision -> claim(id, decision));
        world.loop.execute(() -> onTickingThread.complete(games));
        return confirmed;
    }

    private CompletionStage<LoginDecision> claim(String id, LoginDecision games) {
        // A claim can log the player out of another world, so a login that cannot succeed makes none.
        Optional<String> obstacle = client.obstacleToSeat(id);
        if (obstacle.isPresent()) {
            return CompletableFuture.completedFuture(new LoginDecision(obstacle.get(), id));
        }
        CompletionStage<LoginDecision> all = CompletableFuture.completedFuture(games);
        playerId = id;
        holders.addAll(released ? List.of() : world.modules.hooks);
        for (WorldHooks each : holders) {
            CompletionStage<LoginDecision> own = Guard.<CompletionStage<LoginDecision>>attempt(
                    () -> each.claimPlayer(id).thenApply(refusal -> new LoginDecision(refusal.orElse(null), id)),
                    Awaited::failure);
            all = all.thenCompose(soFar -> soFar.refusal() == null ? own : CompletableFuture.completedFuture(soFar));
        }
        return all;
    }

    void release() {
        released = true;
        String id = playerId;
        if (id != null) {
            holders.forEach(each -> world.context.faults.guard(() -> each.releasePlayer(id)));
            holders.clear();
        }
    }
}
