package side;

import dev.onrep.ActorComponent;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;

/** Says a word only once its hook, its private field and its private guard have all worked. */
@NetClass
class Voice extends ActorComponent {
    @Replicated(visibleIf = "hears") private boolean warm;

    @Override
    protected void tick(float seconds) {
        warm |= hasAuthority();
    }

    private boolean hears(PlayerController viewer) {
        return viewer.getPlayerState() != null;
    }

    String say(String word) {
        return warm ? word : "nothing";
    }
}
