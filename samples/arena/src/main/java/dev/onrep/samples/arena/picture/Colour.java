package dev.onrep.samples.arena.picture;

/** Red, green, blue and opacity, a byte each. */
public record Colour(int rgba) {
    /** Takes six hexadecimal digits, or eight with the opacity. */
    public static Colour of(String digits) {
        return new Colour((int) Long.parseLong(digits.length() == 6 ? digits + "ff" : digits, 16));
    }

    Colour withOpacity(float opacity) {
        return new Colour((rgba & ~0xff) | Math.round(255 * Math.min(1, Math.max(0, opacity))));
    }
}
