package dev.onrep.fuzz;

import dev.onrep.GameMode;
import dev.onrep.LoginRequest;
import dev.onrep.annotations.NetClass;
import java.util.Optional;

/** Gives each player a {@link Pilot} and a {@link Specimen}, and refuses those who ask for it. */
@NetClass
class Rules extends GameMode {
    Rules() {
        setDefaultPawnClass(Specimen.class);
        setPlayerControllerClass(Pilot.class);
    }

    @Override
    protected Optional<String> preLogin(LoginRequest request) {
        return Optional.ofNullable(request.getOption("no"));
    }
}
