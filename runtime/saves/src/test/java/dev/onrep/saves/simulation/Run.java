package dev.onrep.saves.simulation;

import dev.onrep.Actor;
import dev.onrep.ConnectionState;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.saves.Saves;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;

/** The life of one seed's game, through several servers. */
final class Run {
    private static final int STEPS = 250;
    private static final List<String> IDS = List.of("Ann", "Bob", "Cy");
    private static final Map<String, Level> LEVELS = Map.of("north", Game.level("north"), "south", Game.level("south"));

    private final Random random;
    private final Model model = new Model();
    private final Map<String, PlayerController> controllers = new HashMap<>();
    private final List<NetWorld> clients = new ArrayList<>();
    private final List<String> history = new ArrayList<>();
    private final boolean listens;
    private Path file;
    private TestSession session;
    private Game.Mode mode;
    private Map<Integer, Actor> actors;
    private int step;
    private int ticks;

    Run(long seed, Path folder) {
        random = new Random(new Random(seed).nextLong());
        listens = random.nextInt(3) == 0;
        file = folder.resolve(seed + ".db");
    }

    int step() {
        return step;
    }

    /** Returns the tick of each login, logout and travel. The rest of the game follows from those and the seed. */
    List<String> history() {
        return history;
    }

    void play() throws SQLException {
        start();
        try {
            for (step = 0; step < STEPS; step++) {
                for (int moves = random.nextInt(4); moves > 0; moves--) {
                    new Moves(random, model, session.server(), actors, controllers).make();
                }
                // What was destroyed ends play in this tick, before anybody comes or goes.
                tick();
                happen(random.nextInt(100));
                tick();
            }
            session.conditions(NetConditions.perfect());
            session.settle();
            check();
            session.assertConverged();
        } finally {
            session.close();
        }
    }

    private void happen(int chance) throws SQLException {
        clients.removeIf(client -> client.getConnectionState() == ConnectionState.CLOSED);
        NetWorld client = clients.isEmpty() ? null : clients.get(random.nextInt(clients.size()));
        String id = IDS.get(random.nextInt(IDS.size()));
        if (chance < 14) {
            clients.add(session.connect(builder ->
                    builder.option("id", id).level(LEVELS.get(model.level)).levels(LEVELS::get)));
        } else if (chance < 16 && client != null) {
            session.drop(client);
            clients.remove(client);
        } else if (chance < 18 && client != null) {
            session.cut(client);
        } else if (chance < 22 && controllers.containsKey(id)) {
            controllers.get(id).kick("Go.");
        } else if (chance >= 22 && chance < 25) {
            session.server().serverTravel(Game.LEVELS.get(random.nextInt(2)));
        } else if (chance >= 25 && chance < 30) {
            save();
        } else if (chance == 30 || chance == 31) {
            restart(chance == 31);
        }
    }

    private void save() {
        session.server().getService(Saves.class).save().join();
    }

    private void restart(boolean hasCrashed) throws SQLException {
        if (hasCrashed) {
            save();
            Path copy = file.resolveSibling(file.getFileName() + "c");
            try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                    PreparedStatement statement = connection.prepareStatement("VACUUM INTO ?")) {
                statement.setString(1, copy.toString());
                statement.execute();
            }
            file = copy;
        }
        // The clients stay, so that nobody but the server decides what happens as it closes.
        session.server().close();
        if (!hasCrashed) {
            followGame();
        }
        session.close();
        model.leaveAll();
        model.level = Game.LEVELS.get(random.nextInt(2));
        start();
    }

    private void start() {
        Saves saves = Saves.in(file).every(Duration.ofMillis(random.nextBoolean() ? 300 : 60_000));
        Duration window = Duration.ofSeconds(random.nextInt(2));
        Consumer<NetWorld.Builder> setUp =
                builder -> builder.with(saves).levels(LEVELS::get).reconnectWindow(window);
        Level level = LEVELS.get(model.level);
        session = listens ? TestSession.listen(level, setUp) : TestSession.dedicated(level, setUp);
        session.seed(random.nextLong())
                .conditions(NetConditions.perfect()
                        .withLoss(random.nextInt(3) * 0.1)
                        .withJitter(Duration.ofMillis(random.nextInt(50)))
                        .withDuplication(0.02));
        clients.clear();
        controllers.clear();
        mode = (Game.Mode) session.server().getGameMode();
        tick();
    }

    private void tick() {
        session.tick(1);
        ticks++;
        check();
    }

    private void check() {
        followGame();
        if (session.server().getGameMode() != mode) {
            model.leaveAll();
            controllers.clear();
            model.level = session.server().getLevel().getName();
            history.add(ticks + ": travel to " + model.level);
            mode = (Game.Mode) session.server().getGameMode();
            followGame();
        }
        actors = Oracle.check(model, session.server(), controllers);
    }

    /** The network decides when a player comes or goes, so the model takes that from the game's hooks. */
    private void followGame() {
        for (Game.Event event : mode.comings) {
            history.add(ticks + ": " + event.player() + (event.isLogin() ? " comes" : " goes"));
            if (event.isLogin()) {
                model.logIn(event.player());
                controllers.put(event.player(), event.controller());
            } else {
                model.leave(Set.of(event.player()));
                controllers.remove(event.player());
            }
        }
        mode.comings.clear();
    }
}
