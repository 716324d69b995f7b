package dev.onrep.fuzz;

import java.util.List;
import java.util.function.Consumer;

/** Plays steps into a world. */
record Driver(FarEnd end, Consumer<Float> tick) {
    private static final float PAUSE_SECONDS = 4;

    void play(List<Step> steps) {
        for (Step step : steps) {
            switch (step.kind()) {
                case DATA, PAYLOAD -> end.send(step);
                case TICK -> advance(Game.TICK_SECONDS);
                case PAUSE -> advance(PAUSE_SECONDS);
            }
        }
    }

    void advance(float seconds) {
        end.flush(seconds);
        tick.accept(seconds);
    }
}
