package dev.onrep.samples.bench;

import dev.onrep.Actor;
import dev.onrep.Vec3;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.samples.bench.Costs.Case;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A client's replays while every state refutes its prediction, beside the game's own code for the same steps. */
final class ResimulationCosts {
    private static final int BALLS = 100;
    private static final int TICKS = 200;

    /** With the client's lead, this round trip leaves about ten steps to replay. */
    private static final Pace FAR = new Pace(Game.TICK_SECONDS, 5, 6);

    static final List<Case> CASES = List.of(
            replay("Resimulating 100 balls that collide, per step", true, ResimulationCosts::replayAlone),
            replay("Resimulating 100 balls that only fly, per step", false, ResimulationCosts::replayAlone),
            replay(
                    "A client's whole tick while resimulating colliding balls, per step",
                    true,
                    ResimulationCosts::wholeTick),
            replay(
                    "A client's whole tick while resimulating flying balls, per step",
                    false,
                    ResimulationCosts::wholeTick));

    /** What a client's ticks have taken, and how many steps they ran. */
    private record Work(double micros, long steps) {}

    @NetClass
    static final class Ball extends Actor {
        private static final float PITCH = 60;

        @Replicated
        float vx;

        @Replicated
        float vy;

        @Replicated
        boolean collides;

        /** An array, so that the game's code is the same on the client and in the yardstick. */
        Ball[] all = {};

        long steps;

        Ball() {
            setNetResimulated(true);
        }

        @Override
        protected void simulationTick(float seconds) {
            steps++;
            Vec3 at = getLocation();
            for (int i = 0; collides && i < all.length; i++) {
                Vec3 other = all[i].getLocation();
                float dx = at.x() - other.x();
                float dy = at.y() - other.y();
                if (dx * dx + dy * dy < 1) {
                    vx += dx;
                    vy += dy;
                }
            }
            vx = at.x() < 0 ? Math.abs(vx) : at.x() > PITCH ? -Math.abs(vx) : vx;
            vy = at.y() < 0 ? Math.abs(vy) : at.y() > PITCH ? -Math.abs(vy) : vy;
            setLocation(at.x() + vx * seconds, at.y() + vy * seconds, 0);
        }
    }

    private ResimulationCosts() {}

    private static Case replay(String name, boolean collide, Function<Boolean, DoubleSupplier> game) {
        return new Case(name, () -> game.apply(collide), "the game's own step", () -> steps(collide));
    }

    /** Both clients take in 100 updates and run one new step in each tick, so the difference is the rollback and the replay. */
    private static DoubleSupplier replayAlone(boolean collide) {
        Supplier<Work> refuted = client(collide, true);
        Supplier<Work> confirmed = client(collide, false);
        return () -> {
            Work with = refuted.get();
            Work without = confirmed.get();
            return (with.micros() - without.micros()) / (with.steps() - without.steps());
        };
    }

    private static DoubleSupplier wholeTick(boolean collide) {
        Supplier<Work> refuted = client(collide, true);
        return () -> {
            Work work = refuted.get();
            return work.micros() / work.steps();
        };
    }

    private static Supplier<Work> client(boolean collide, boolean refuted) {
        Stage stage = new Stage(FAR).withClients(1).awaitPlayers();
        List<Ball> balls = spawn(stage, collide);
        for (int i = 0; i < TICKS; i++) {
            stage.tick(() -> {});
        }
        List<Ball> copies = stage.clients.get(0).getActors(Ball.class);
        introduce(copies);
        Runnable game = refuted ? () -> stage.any(balls).vx = stage.random.nextFloat(-5, 5) : () -> {};
        return () -> {
            long before = copies.get(0).steps;
            double micros = 0;
            for (int i = 0; i < TICKS; i++) {
                stage.tick(game);
                micros += stage.clientMicros;
            }
            long steps = copies.get(0).steps - before;
            Costs.check(
                    refuted ? (steps >= 9 * TICKS && steps <= 12 * TICKS) : steps < 2 * TICKS,
                    "a tick runs about " + (refuted ? "ten steps" : "one step") + ", and not "
                            + (double) steps / TICKS);
            return new Work(micros, steps);
        };
    }

    private static DoubleSupplier steps(boolean collide) {
        List<Ball> balls = spawn(new Stage(), collide);
        return () -> Costs.micros(() -> {
                    for (int i = 0; i < 10 * TICKS; i++) {
                        for (Ball ball : balls) {
                            ball.simulationTick(Game.TICK_SECONDS);
                        }
                    }
                })
                / (10 * TICKS);
    }

    private static List<Ball> spawn(Stage stage, boolean collide) {
        List<Ball> balls = Stream.generate(() -> stage.server.spawn(Ball.class, ball -> {
                    ball.setLocation(stage.random.nextFloat(Ball.PITCH), stage.random.nextFloat(Ball.PITCH), 0);
                    ball.vx = stage.random.nextFloat(-5, 5);
                    ball.vy = stage.random.nextFloat(-5, 5);
                    ball.collides = collide;
                }))
                .limit(BALLS)
                .toList();
        introduce(balls);
        return balls;
    }

    private static void introduce(List<Ball> balls) {
        Ball[] all = balls.toArray(Ball[]::new);
        balls.forEach(ball -> ball.all = all);
    }
}
