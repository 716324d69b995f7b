package dev.onrep.samples.arena.rules;

import dev.onrep.PlayerState;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;

/** One line of the scoreboard. */
@NetClass
public class Score extends PlayerState {
    @Replicated
    int kills;

    @Replicated
    int deaths;

    @Replicated
    int wins;

    @Replicated
    Team team = Team.BLUE;

    boolean hasTeam;

    @Override
    protected void copyProperties(PlayerState to) {
        Score next = (Score) to;
        next.wins = wins;
        next.team = team;
        next.hasTeam = true;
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

    public Team team() {
        return team;
    }
}
