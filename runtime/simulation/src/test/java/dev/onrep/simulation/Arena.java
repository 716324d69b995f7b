package dev.onrep.simulation;

import dev.onrep.Admission;
import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.LoginRequest;
import dev.onrep.NetDormancy;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletionStage;

/** The simulation's game mode and its levels. No two levels share a name for a placed actor. */
@NetClass
class Arena extends GameMode {
    private static final int PLACED = 4;

    private final Set<PlayerController> away = new HashSet<>();

    Arena() {
        setDefaultPawnClass(Piece.class);
        setPlayerStateClass(Profile.class);
    }

    @Override
    protected CompletionStage<Admission> preLoginAsync(LoginRequest request) {
        return getWorld().getService(Services.class).later(Admission::accept);
    }

    boolean isAway(PlayerController player) {
        return away.contains(player);
    }

    @Override
    protected void notifyConnectionInterrupted(PlayerController player) {
        if (!away.add(player)) {
            throw new Violation(8, player + " was interrupted twice");
        }
    }

    @Override
    protected void notifyConnectionRestored(PlayerController player) {
        if (!away.remove(player)) {
            throw new Violation(8, player + " was restored without an interruption");
        }
        getWorld().getService(Tally.class).add(Tally.Event.CONNECTIONS_RESTORED);
    }

    @Override
    protected void postLogin(PlayerController player) {
        String seat = player.getOption("seat");
        if (seat != null) {
            player.getPlayerState(Profile.class).secret = Profile.secretOf(Integer.parseInt(seat));
        }
    }

    static Level level(long seed, String name, boolean hasVeins, boolean hasRelics) {
        Level.Builder level = Level.builder(name).gameMode(Arena.class);
        if (hasRelics) {
            Relic.place(level, name);
        }
        for (int i = 0; i < PLACED; i++) {
            long placement = seed * 1009 + name.hashCode() * 31L + i;
            Class<? extends Piece> type = i == 0 ? ShyPiece.class : Piece.class;
            level.place(name + "/placed" + i, type, piece -> setUp(piece, new SplittableRandom(placement)));
        }
        if (hasVeins) {
            Vein.place(level, name);
        }
        return level.build();
    }

    private static void setUp(Piece piece, SplittableRandom random) {
        piece.rules.placed = true;
        Edits.jump(piece, random);
        Rules.shuffleRelevancy(piece, random);
        if (random.nextInt(3) == 0) {
            piece.rules.dormant = true;
            piece.setNetDormancy(NetDormancy.INITIAL);
        }
    }
}
