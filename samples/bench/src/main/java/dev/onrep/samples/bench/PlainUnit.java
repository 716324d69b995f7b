package dev.onrep.samples.bench;

/** A unit as a game on Kryo would have it. */
final class PlainUnit {
    int id;
    float x;
    float y;
    float z;
    float yaw;
    int health;
    int ammo;
    byte team;
    boolean alive;
    Game.Stance stance = Game.Stance.STANDING;
    String name = "";

    @SuppressWarnings("EnumOrdinal")
    static PlainUnit of(Game game, int id) {
        PlainUnit unit = new PlainUnit();
        unit.id = id;
        unit.x = game.x[id];
        unit.y = game.y[id];
        unit.z = game.z[id];
        unit.yaw = game.yaw[id];
        unit.health = game.health[id];
        unit.ammo = id * 7 % 1000;
        unit.team = (byte) (id % 4);
        unit.alive = true;
        unit.stance = Game.Stance.values()[id % 4];
        unit.name = "unit-" + id;
        return unit;
    }

    boolean sharesConstantsWith(PlainUnit other) {
        return ammo == other.ammo
                && team == other.team
                && alive == other.alive
                && stance == other.stance
                && name.equals(other.name);
    }
}
