package dev.onrep.samples.fountain;

/** The colour of a light. A record needs no annotation to travel. */
record Color(float r, float g, float b) {
    static final Color WHITE = new Color(1, 1, 1);
    static final Color GOLD = new Color(1, 0.84f, 0);
    static final Color BLUE = new Color(0, 0.5f, 1);
}
