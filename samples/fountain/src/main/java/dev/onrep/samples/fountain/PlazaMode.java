package dev.onrep.samples.fountain;

import dev.onrep.GameMode;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import java.util.ArrayDeque;
import java.util.Deque;

/** Gives the fountain to whoever has been in the plaza longest. */
@NetClass
final class PlazaMode extends GameMode {
    private final Deque<Visitor> visitors = new ArrayDeque<>();

    PlazaMode() {
        setPlayerControllerClass(Visitor.class);
    }

    @Override
    protected void postLogin(PlayerController player) {
        Visitor visitor = (Visitor) player;
        Narrator.say(visitor, "%s arrives".formatted(visitor.playerName()));
        visitors.add(visitor);
        chooseOwner();
    }

    @Override
    protected void logout(PlayerController player) {
        Visitor visitor = (Visitor) player;
        Narrator.say(visitor, "%s leaves".formatted(visitor.playerName()));
        visitors.remove(visitor);
        chooseOwner();
    }

    private void chooseOwner() {
        Fountain fountain = Plaza.fountainIn(getWorld());
        Visitor first = visitors.peek();
        if (first != null && !first.equals(fountain.getOwner())) {
            fountain.setOwner(first);
            Narrator.say(fountain, "now belongs to %s".formatted(first.playerName()));
        }
    }
}
