package dev.onrep.samples.bench;

import dev.onrep.Actor;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Range;
import dev.onrep.annotations.Replicated;

/** A unit that stays where it was put, such as a chest. */
@NetClass
class Prop extends Actor implements Piece {
    @Replicated
    @Range(min = 0, max = 100)
    int health;

    @Replicated
    Traits traits = Traits.NONE;

    @Override
    public void set(PlainUnit from) {
        traits = Traits.of(from);
        health = from.health;
        move(from.x, from.z, from.yaw);
    }

    @Override
    public void hurt(int health) {
        this.health = health;
    }

    @Override
    public void move(float x, float z, float yaw) {
        setLocation(x, 0, z);
        setRotation(0, yaw, 0);
    }

    @Override
    public PlainUnit toPlain() {
        return traits.toPlain(
                getLocation().x(), getLocation().z(), getRotation().yaw(), health);
    }
}
