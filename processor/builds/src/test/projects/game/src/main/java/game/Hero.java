package game;

import dev.onrep.Actor;
import dev.onrep.PlayerController;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import library.Creature;

/** Buys a sword as soon as a player owns it, and tries to cheat 90 ticks later. */
@NetClass
abstract class Hero extends Creature {
    @Replicated private Item held = new Item("stick", 1);
    @Replicated Actor target;
    private String receipt = "none";
    private String cheer = "none";
    private int ticksOwned;

    @Override
    protected void tick(float seconds) {
        if (hasAuthority()) {
            getWorld().getActors(PlayerController.class).forEach(this::setOwner);
        } else if (getOwner() != null) {
            ticksOwned++;
            if (ticksOwned == 1) {
                serverBuy(new Item("sword", 2));
            } else if (ticksOwned == 90) {
                serverBuy(new Item("sword", -1));
            }
        }
    }

    @Server(reliable = true, withValidation = true)
    abstract void serverBuy(Item item);

    private boolean serverBuy_Validate(Item item) {
        return item.count() > 0;
    }

    private void serverBuy_Implementation(Item item) {
        held = item;
        target = getWorld().getActors(Chest.class).get(0);
        hurt(30);
        clientReceipt(item.name(), 15);
        multicastCheer("hooray");
    }

    @Client(reliable = true)
    abstract void clientReceipt(String name, long price);

    void clientReceipt_Implementation(String name, long price) {
        receipt = name + " for " + price;
    }

    @NetMulticast(reliable = true)
    abstract void multicastCheer(String word);

    void multicastCheer_Implementation(String word) {
        cheer = word;
    }

    @Override
    public String show() {
        return "hero: " + super.show() + ", " + held.count() + " " + held.name() + ", " + receipt + ", " + cheer
                + (target instanceof Chest ? ", at the chest" : ", lost");
    }
}
