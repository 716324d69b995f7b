package dev.onrep.saves.game;

import dev.onrep.Admission;
import dev.onrep.GameMode;
import dev.onrep.LoginRequest;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.SaveGame;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** Takes the option {@code id} for the player's account. */
@NetClass
public class Realm extends GameMode {
    @SaveGame
    public int visits;

    public final List<String> events = new ArrayList<>();

    public CompletableFuture<Void> accountService = CompletableFuture.completedFuture(null);

    protected Realm() {
        setDefaultPawnClass(Hero.class);
        setPlayerControllerClass(Account.class);
        setPlayerStateClass(Score.class);
        setGameStateClass(Calendar.class);
    }

    @Override
    protected CompletionStage<Admission> preLoginAsync(LoginRequest request) {
        String id = request.getOption("id");
        return accountService.thenApply(
                answered -> id == null ? Admission.accept() : Admission.accept().withPlayerId(id));
    }

    @Override
    protected void postLogin(PlayerController player) {
        visits++;
        events.add("postLogin " + (player.getPawn() instanceof Hero hero ? hero.items : player.getPawn()));
    }

    @Override
    protected void notifyPendingConnectionLost(LoginRequest request) {
        events.add("lost " + request.getOption("id"));
    }
}
