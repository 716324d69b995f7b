package dev.onrep.saves;

import dev.onrep.Actor;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.saves.game.Chest;
import dev.onrep.saves.game.Hero;
import dev.onrep.saves.game.Realm;
import dev.onrep.testkit.TestSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

abstract class SavesTestBase {
    static final Level OVERWORLD = Level.builder("overworld")
            .gameMode(Realm.class)
            .place("town chest", Chest.class, chest -> chest.items.add("map"))
            .build();
    static final Level CAVE = Level.builder("cave").gameMode(Realm.class).build();

    TestDatabase database;

    @BeforeEach
    void createDatabase(@TempDir Path folder) {
        database = new TestDatabase(folder);
    }

    @AfterEach
    void dropDatabase() {
        database.close();
    }

    TestSession start(Level level) {
        return start(level, database.saves());
    }

    static TestSession start(Level level, Saves saves) {
        return TestSession.dedicated(level, builder -> builder.with(saves).levels(SavesTestBase::levelNamed));
    }

    /** Runs a server from its start to its close. */
    void play(Consumer<TestSession> game) {
        play(OVERWORLD, game);
    }

    void play(Level level, Consumer<TestSession> game) {
        try (TestSession session = start(level)) {
            game.accept(session);
        }
    }

    static NetWorld join(TestSession session, String id) {
        return session.join(builder -> builder.option("id", id).levels(SavesTestBase::levelNamed));
    }

    static Hero heroOf(TestSession session, NetWorld client) {
        return session.controllerOf(client).getPawn(Hero.class);
    }

    static void leave(TestSession session, NetWorld client) {
        client.close();
        session.tick(3);
    }

    static <A extends Actor> A only(TestSession session, Class<A> type) {
        List<A> all = session.server().getActors(type);
        if (all.size() != 1) {
            throw new AssertionError("The server has " + all);
        }
        return all.get(0);
    }

    static void save(TestSession session) {
        session.server().getService(Saves.class).save().join();
    }

    /** Returns what saves have logged during some play. */
    static List<String> logOf(Runnable play) {
        List<String> lines = new ArrayList<>();
        Handler handler = new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord record) {
                lines.add(record.getMessage());
            }
        };
        Logger logger = Logger.getLogger("dev.onrep.saves");
        logger.addHandler(handler);
        try {
            play.run();
        } finally {
            logger.removeHandler(handler);
        }
        return lines;
    }

    private static Level levelNamed(String name) {
        return name.equals("cave") ? CAVE : OVERWORLD;
    }
}
