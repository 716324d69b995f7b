package dev.onrep.behaviour;

import dev.onrep.Admission;
import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.LoginRequest;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A game mode whose logins wait for the test, if they have the option {@code ticket}. It notes each hook. */
@NetClass
class Gate extends GameMode {
    static final Level LEVEL = Level.builder("gate").gameMode(Gate.class).build();

    final Map<String, CompletableFuture<Admission>> asked = new LinkedHashMap<>();
    final List<LoginRequest> requests = new ArrayList<>();

    boolean keepsNoSeats;

    Gate() {
        setDefaultPawnClass(Trader.class);
    }

    @Override
    protected CompletionStage<Admission> preLoginAsync(LoginRequest request) {
        requests.add(request);
        String ticket = request.getOption("ticket");
        return ticket == null
                ? super.preLoginAsync(request)
                : asked.computeIfAbsent(ticket, key -> new CompletableFuture<>());
    }

    @Override
    protected void postLogin(PlayerController player) {
        note("login", player);
    }

    @Override
    protected void logout(PlayerController player) {
        note("logout", player);
    }

    @Override
    protected void notifyConnectionInterrupted(PlayerController player) {
        note("interrupted", player);
        if (keepsNoSeats) {
            player.kick("No seats are kept now.");
        }
    }

    @Override
    protected void notifyConnectionRestored(PlayerController player) {
        note("restored", player);
    }

    @Override
    protected void notifyPendingConnectionLost(LoginRequest request) {
        Journal.note(this, "lost " + request.getOption("ticket"));
    }

    private void note(String event, PlayerController player) {
        if (player.getNetConnection() != null) {
            Journal.note(this, event);
        }
    }
}
