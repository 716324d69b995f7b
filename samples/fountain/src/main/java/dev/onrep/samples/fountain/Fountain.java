package dev.onrep.samples.fountain;

import dev.onrep.Actor;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.ReplicatedUsing;

/** Turns for everyone to see, and shows its coins only to the player who owns it. */
@NetClass
abstract class Fountain extends Actor {
    @ReplicatedUsing("onRepYaw")
    @Quantized(0.1)
    float yaw;

    @ReplicatedUsing(value = "onRepCoins", condition = Condition.OWNER_ONLY)
    int coins;

    /** Not replicated. A multicast sets it, so a late joiner sees white until the next toss. */
    Color light = Color.WHITE;

    /** Not replicated. Only the server's value counts. */
    float degreesPerSecond = 30;

    @Override
    protected void beginPlay() {
        Narrator.say(this, "begins play at %.1f degrees".formatted(yaw));
    }

    @Override
    protected void tick(float seconds) {
        if (hasAuthority()) {
            yaw = (yaw + degreesPerSecond * seconds) % 360;
        }
    }

    void onRepYaw(float previous) {
        if ((int) (yaw / 45) != (int) (previous / 45)) {
            Narrator.say(this, "has turned to %.1f degrees".formatted(yaw));
        }
    }

    void onRepCoins() {
        Narrator.say(this, "shows its owner the coins: %d".formatted(coins));
    }

    /** Takes a toss, on the server. */
    void receive(int count) {
        coins += count;
        multicastLight(light.equals(Color.GOLD) ? Color.BLUE : Color.GOLD);
    }

    @NetMulticast(reliable = true)
    protected abstract void multicastLight(Color color);

    protected void multicastLight_Implementation(Color color) {
        light = color;
        Narrator.say(this, "lights up in %s".formatted(color));
    }
}
