package dev.onrep.samples.fountain;

import dev.onrep.NetWorld;

/** What one player has of the plaza, with the yaw in the tenths of a degree that it travels in. */
record Sight(long yawTenths, int coins, Color light, int thankedCoins) {
    static Sight of(NetWorld client) {
        Fountain fountain = Plaza.fountainIn(client);
        return of(fountain, fountain.coins, Plaza.visitorIn(client).thankedCoins);
    }

    static Sight of(Fountain fountain, int coins, int thankedCoins) {
        return new Sight(Math.round(fountain.yaw / 0.1), coins, fountain.light, thankedCoins);
    }

    @Override
    public String toString() {
        return "yaw %.1f, coins %d, light %s, thanked for %d".formatted(yawTenths / 10.0, coins, light, thankedCoins);
    }
}
