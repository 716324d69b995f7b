package dev.onrep.samples.bench;

import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Replicated;
import java.util.ArrayList;
import java.util.List;

/** A player's pawn, with things that only its player may know. */
@NetClass
abstract class Hero extends Creature {
    private static final int BAG = 30;

    record Item(int kind, int count, String name) {}

    @Replicated(condition = Condition.OWNER_ONLY)
    @Quantized(value = 0.1, min = 0, max = 100)
    float stamina;

    @Replicated(condition = Condition.OWNER_ONLY)
    int experience;

    @Replicated(condition = Condition.OWNER_ONLY)
    final List<Item> inventory = new ArrayList<>();

    @Replicated
    int weapon;

    /** Stamina changes in every tick. In each two seconds it swings, uses up one item and finds another. */
    void play(int tick) {
        stamina = tick % 200 * 0.5f;
        if (tick % 60 == 0) {
            inventory.remove(tick / 60 * 7 % inventory.size());
            multicastSwing(weapon);
        } else if (tick % 60 == 30) {
            experience += 25;
            weapon = tick / 300 % 4;
        }
        while (inventory.size() < (tick % 60 == 30 ? BAG : BAG - 1)) {
            inventory.add(new Item(tick % 50, 1 + inventory.size() % 5, "item-" + (tick + inventory.size()) % 90));
        }
    }

    @Override
    protected void beginPlay() {
        if (hasAuthority()) {
            play(30);
        }
    }

    @NetMulticast
    abstract void multicastSwing(int weapon);

    void multicastSwing_Implementation(int weapon) {}

    boolean sharesSecretsWith(Hero other) {
        return Math.abs(stamina - other.stamina) < 0.06f
                && experience == other.experience
                && inventory.equals(other.inventory);
    }
}
