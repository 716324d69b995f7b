package dev.onrep.samples.arena.rules;

/** The two sides. */
public enum Team {
    BLUE("Blue"),
    ORANGE("Orange");

    private final String title;

    Team(String title) {
        this.title = title;
    }

    @Override
    public String toString() {
        return title;
    }
}
