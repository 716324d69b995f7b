package dev.onrep.behaviour;

import dev.onrep.Actor;
import dev.onrep.Disconnect;
import dev.onrep.Level;
import dev.onrep.NetFault;
import dev.onrep.NetWorld;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test of a subclass in each {@link Setting}, with a {@link Journal} in every world. */
@ParameterizedClass
@EnumSource(Setting.class)
abstract class InEverySetting {
    static final Level EMPTY = Level.builder("empty").build();

    @Parameter
    Setting setting;

    TestSession session;
    NetWorld server;

    void start(Level level) {
        start(level, builder -> {});
    }

    void start(Level level, Consumer<NetWorld.Builder> setUp) {
        session = setting.open(level, withJournal(setUp));
        server = session.server();
    }

    NetWorld join() {
        return join(builder -> {});
    }

    NetWorld join(Consumer<NetWorld.Builder> setUp) {
        return session.join(withJournal(setUp));
    }

    NetWorld connect(Consumer<NetWorld.Builder> setUp) {
        return session.connect(withJournal(setUp));
    }

    /** Spawns an actor for a client, and waits until it is there. */
    <A extends Actor> A spawnFor(NetWorld owner, Class<A> type) {
        A actor = server.spawn(type, created -> created.setOwner(session.controllerOf(owner)));
        session.settle();
        return actor;
    }

    /** Takes the loss away, for a test of where an unreliable call goes. */
    void stopLosing() {
        session.conditions(NetConditions.perfect());
        session.tick(10);
    }

    Disconnect awaitDisconnect(NetWorld client) {
        session.tickUntil(() -> client.getDisconnect().isPresent());
        return client.getDisconnect().orElseThrow();
    }

    static long faults(NetWorld world, String member) {
        return world.getFaults().stream()
                .filter(fault -> fault.member().equals(member))
                .mapToLong(NetFault::count)
                .sum();
    }

    @AfterEach
    void close() {
        if (session != null) {
            session.close();
        }
    }

    private static Consumer<NetWorld.Builder> withJournal(Consumer<NetWorld.Builder> setUp) {
        return builder -> setUp.accept(builder.service(Journal.class, new Journal()));
    }
}
