package dev.onrep.samples.fountain;

import static java.util.Objects.requireNonNull;

import dev.onrep.PlayerController;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Server;

/** One player. A client may call the server only through an actor that it owns, so tosses go through here. */
@NetClass
abstract class Visitor extends PlayerController {
    static final int MOST_COINS_PER_TOSS = 10;

    /** The coins that this player has been thanked for, counted where the player is. */
    int thankedCoins;

    @Server(reliable = true, withValidation = true)
    abstract void serverToss(int count);

    protected boolean serverToss_Validate(int count) {
        return count > 0 && count <= MOST_COINS_PER_TOSS;
    }

    protected void serverToss_Implementation(int count) {
        Narrator.say(this, "%s tosses %d".formatted(playerName(), count));
        Plaza.fountainIn(getWorld()).receive(count);
        clientThank(count);
    }

    @Client(reliable = true)
    abstract void clientThank(int count);

    protected void clientThank_Implementation(int count) {
        thankedCoins += count;
        Narrator.say(this, "thank you for %d, %s".formatted(count, playerName()));
    }

    String playerName() {
        return requireNonNull(getPlayerState()).getPlayerName();
    }
}
