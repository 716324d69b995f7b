package dev.onrep.samples.arena.rules;

import dev.onrep.Vec3;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Range;

/** What a player wants in one step. The bounds keep it small, and the server refuses what is outside them. */
public record Intent(
        @Range(min = -1, max = 1) int right,
        @Range(min = -1, max = 1) int up,
        @Quantized(value = 0.25, min = -180, max = 180) float aim,
        boolean fire,
        boolean dash) {
    /** {@return the angle in degrees from one place to another} */
    public static float angle(Vec3 from, float x, float y) {
        return (float) Math.toDegrees(Math.atan2(y - from.y(), x - from.x()));
    }
}
