package dev.onrep.samples.bench;

import dev.onrep.annotations.Quantized;

/** What never changes in a unit. */
record Traits(
        int id, @Quantized(value = 0.01, min = 0, max = 10) float height, int ammo, byte team, Game.Stance stance) {
    static final Traits NONE = of(new PlainUnit());

    static Traits of(PlainUnit unit) {
        return new Traits(unit.id, unit.y, unit.ammo, unit.team, unit.stance);
    }

    PlainUnit toPlain(float x, float z, float yaw, int health) {
        PlainUnit unit = new PlainUnit();
        unit.id = id;
        unit.x = x;
        unit.y = height;
        unit.z = z;
        unit.yaw = yaw;
        unit.health = health;
        unit.ammo = ammo;
        unit.team = team;
        unit.alive = true;
        unit.stance = stance;
        unit.name = "unit-" + id;
        return unit;
    }
}
