package dev.onrep.quic;

import dev.onrep.Actor;
import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.Pawn;
import dev.onrep.PlayerController;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A game that never stops changing, yet whose state is bounded, so that any growth is the runtime's. */
final class SoakGame {
    static final Level LEVEL = Level.builder("soak")
            .gameMode(Mode.class)
            .place("forge", Forge.class)
            .build();

    private SoakGame() {}

    @NetClass
    static final class Mode extends GameMode {
        Mode() {
            setPlayerControllerClass(Guest.class);
            setDefaultPawnClass(Pawn.class);
        }
    }

    @NetClass
    abstract static class Guest extends PlayerController {
        int answers;

        @Server(reliable = true)
        abstract void serverAsk(String question);

        protected void serverAsk_Implementation(String question) {
            clientAnswer(question);
        }

        @Client(reliable = true)
        abstract void clientAnswer(String answer);

        protected void clientAnswer_Implementation(String answer) {
            answers++;
        }

        @Server(reliable = true)
        abstract void serverKickMe();

        protected void serverKickMe_Implementation() {
            kick("As asked.");
        }
    }

    @NetClass
    abstract static class Forge extends Actor {
        private static final int SPARKS = 20;

        @Replicated
        final List<Spark> sparks = new ArrayList<>();

        @Replicated
        final Map<String, Integer> serials = new LinkedHashMap<>();

        int strikesHeard;
        private int struck;

        @Override
        protected void beginPlay() {
            if (hasAuthority()) {
                setTimer(0.1f, true, this::strike);
            }
        }

        private void strike() {
            Spark spark = getWorld().spawn(Spark.class);
            sparks.add(spark);
            serials.put("spark " + struck, struck);
            serials.remove("spark " + (struck - SPARKS));
            struck++;
            if (sparks.size() > SPARKS) {
                sparks.remove(0).destroy();
            }
            multicastStrike(spark);
        }

        @NetMulticast(reliable = false)
        abstract void multicastStrike(Spark spark);

        protected void multicastStrike_Implementation(Spark spark) {
            strikesHeard++;
        }
    }

    @NetClass
    static final class Spark extends Actor {
        @Replicated
        float age;

        @Override
        protected void tick(float seconds) {
            if (hasAuthority()) {
                age += seconds;
            }
        }
    }
}
