package dev.onrep.samples.arena.rules;

import dev.onrep.PlayerState;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Range;
import dev.onrep.annotations.Replicated;

/** One line of the scoreboard. */
@NetClass
public class Score extends PlayerState {
    public static final int COLOURS = 8;

    @Replicated
    int kills;

    @Replicated
    int deaths;

    @Replicated
    int wins;

    @Replicated
    @Range(min = 0, max = COLOURS - 1)
    int colour;

    boolean hasColour;

    @Override
    protected void copyProperties(PlayerState to) {
        Score next = (Score) to;
        next.wins = wins;
        next.colour = colour;
        next.hasColour = true;
    }

    public int kills() {
        return kills;
    }

    public int deaths() {
        return deaths;
    }

    public int wins() {
        return wins;
    }

    public int colour() {
        return colour;
    }
}
