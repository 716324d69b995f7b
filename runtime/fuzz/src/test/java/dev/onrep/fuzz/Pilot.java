package dev.onrep.fuzz;

import dev.onrep.ActorComponent;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import java.util.ArrayList;
import java.util.List;

/** A player's controller with a built component and an added one. */
@NetClass
class Pilot extends PlayerController {
    @NetClass
    abstract static class Dial extends ActorComponent {
        @Replicated
        int turns;

        @Replicated
        Dial next;

        @Replicated(visibleIf = "shows")
        final List<Integer> marks = new ArrayList<>();

        boolean shows(PlayerController viewer) {
            return turns % 2 == 0;
        }

        @Server(predicted = true)
        abstract void serverTurn(Dial towards);

        void serverTurn_Implementation(Dial towards) {
            turns++;
            next = towards;
        }

        @NetMulticast(reliable = true)
        abstract void multicastClick();

        void multicastClick_Implementation() {}
    }

    final Dial built = addComponentByClass(Dial.class);

    @Override
    protected void beginPlay() {
        if (hasAuthority()) {
            addComponentByClass(Dial.class);
        }
    }

    Dial newest() {
        List<Dial> dials = getComponentsByClass(Dial.class);
        return dials.get(dials.size() - 1);
    }
}
