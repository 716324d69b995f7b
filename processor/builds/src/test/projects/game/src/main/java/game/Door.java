package game;

import dev.onrep.Actor;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import library.Exhibit;

/** Of two doors, clients hear only of the one that is not hidden. */
@NetClass
final class Door extends Actor implements Exhibit {
    @Replicated int width;
    boolean hidden;

    @Override
    protected void beginPlay() {
        if (hasAuthority()) {
            width = 3;
        }
    }

    @Override
    protected boolean isNetRelevantFor(PlayerController viewer) {
        return !hidden;
    }

    @Override
    public String show() {
        return "door: width " + width;
    }
}
