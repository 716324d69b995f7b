package dev.onrep.fuzz;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import dev.onrep.annotations.Smoothed;
import org.jspecify.annotations.Nullable;

/** Each player owns one. It runs on inputs, other clients resimulate it, and it predicts on the markers. */
@NetClass
abstract class Cart extends Actor {
    record Lean(float angle, boolean braking) {}

    @NetClass
    static class Puff extends Actor {}

    @Replicated
    @Quantized(0.01)
    float speed;

    @Replicated
    Lean lean = new Lean(0, false);

    /** How many inputs it has run that were no guesses. */
    @Replicated
    int inputs;

    /** What its next input is to dent, on its player's client. */
    Marker aimedAt;

    /** Whether the server lets it remove a marker. A client always predicts that it does. */
    boolean mayRemove;

    Cart() {
        setNetResimulated(true);
    }

    @Smoothed(value = "speed", wrap = 360)
    abstract float drawnSpeed();

    @Smoothed("lean")
    abstract Lean drawnLean();

    @Smoothed("lean")
    abstract Lean leanAt(double time);

    @Override
    protected void produceInput() {
        serverDrive(0.123f, aimedAt);
        aimedAt = null;
    }

    @Server(input = true, rewinds = true)
    abstract void serverDrive(float throttle, @Nullable Marker marker);

    void serverDrive_Implementation(float throttle, Marker marker) {
        NetWorld world = getWorld();
        speed = (speed + throttle) % 360;
        // A server may send null for the field.
        Lean seen = leanAt(world.getCallViewTime());
        lean = new Lean(speed, seen == null || !seen.braking());
        inputs += world.isInputRepeated() ? 0 : 1;
        if (marker != null) {
            world.predictOn(marker).dents++;
            world.playOnce("dent", () -> {});
            world.spawnPredicted(Puff.class, puff -> {});
        }
    }

    @Server(predicted = true)
    abstract void serverRemove(@Nullable Marker marker);

    void serverRemove_Implementation(Marker marker) {
        if (marker != null && (mayRemove || !hasAuthority())) {
            getWorld().predictOn(marker).destroy();
            getWorld().playOnce("remove", () -> {});
        }
    }

    @Override
    protected void simulationTick(float seconds) {
        setLocation(inputs % 100, 0, 0);
    }

    @Override
    protected void tick(float seconds) {
        drawnSpeed();
        drawnLean();
        getSmoothedLocation();
        getSmoothedTime();
    }

    /** {@return the cart of a client's player, or null} */
    static Cart of(NetWorld client) {
        return client.getActors(Cart.class).stream()
                .filter(Actor::hasLocalNetOwner)
                .findFirst()
                .orElse(null);
    }

    /** A client that plays dents a marker, and now and then removes one, so that the server's reports and outcomes are expected. */
    static void play(NetWorld client) {
        Cart cart = of(client);
        Marker gate = Game.gateOf(client);
        if (cart != null && gate != null) {
            cart.aimedAt = cart.inputs % 4 == 1 ? gate : null;
            if (cart.inputs % 8 == 3) {
                cart.serverRemove(gate);
            }
        }
    }
}
