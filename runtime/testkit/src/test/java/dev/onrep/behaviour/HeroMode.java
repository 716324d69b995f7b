package dev.onrep.behaviour;

import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.LoginRequest;
import dev.onrep.NetConnection;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import java.util.Optional;

/** Gives each player a {@link Hero}, and notes each hook. The option {@code fail} names a hook that throws. */
@NetClass
class HeroMode extends GameMode {
    static final Level LEVEL = Level.builder("keep").gameMode(HeroMode.class).build();

    HeroMode() {
        setDefaultPawnClass(Hero.class);
    }

    @Override
    protected Optional<String> preLogin(LoginRequest request) {
        hook("preLogin", request.getOption("fail"), request.getAddress());
        return Optional.ofNullable(request.getOption("refuse"));
    }

    @Override
    protected PlayerController login(LoginRequest request) {
        hook("login", request.getOption("fail"), request.getOption("name"));
        return super.login(request);
    }

    @Override
    protected void postLogin(PlayerController player) {
        hook(
                "postLogin",
                player.getOption("fail"),
                player.getPlayerState().getPlayerName() + ", pawn " + player.getPawn());
    }

    @Override
    protected void logout(PlayerController player) {
        boolean whole = !player.getPlayerState().isDestroyed() && player.getPawn() != null;
        NetConnection connection = player.getNetConnection();
        hook(
                "logout",
                player.getOption("fail"),
                (whole ? "whole" : "in part") + " "
                        + (connection == null
                                ? "host"
                                : connection.getDisconnect().orElseThrow().reason()));
    }

    @Override
    protected void notifyPendingConnectionLost(LoginRequest request) {
        hook("lost", null, request.getOption("name"));
    }

    private void hook(String name, String failing, String detail) {
        Journal.note(this, name + " " + detail);
        if (name.equals(failing)) {
            throw new IllegalStateException("failed in " + name);
        }
    }
}
