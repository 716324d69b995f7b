package dev.onrep.samples.arena.ashley;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.systems.IteratingSystem;
import dev.onrep.Actor;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.samples.arena.ashley.EntityMirror.OnFire;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs the manual's example against Ashley, on a host and on its guest. */
final class EntityMirrorTest {
    @NetClass
    static class Barrel extends Actor {}

    private final Engine hostEngine = new Engine();
    private final Engine guestEngine = new Engine();
    private final TestSession session = TestSession.listen(
                    Level.builder("yard").build(), builder -> builder.listener(new EntityMirror(hostEngine)))
            .conditions(NetConditions.perfect().withLoss(0.2));
    private final NetWorld guest = session.join(builder -> builder.listener(new EntityMirror(guestEngine)));

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void aComponentComesAndGoesWithItsActor() {
        Barrel barrel = session.server().spawn(Barrel.class, fresh -> ignite(fresh, 1));
        assertSystemsSee(1);

        barrel.destroy();
        assertSystemsSee();
    }

    @Test
    void aComponentComesAndGoesByItself() {
        Barrel barrel = session.server().spawn(Barrel.class, fresh -> fresh.setOwner(session.controllerOf(guest)));
        assertSystemsSee();

        Burning fire = ignite(barrel, 1);
        assertSystemsSee(1);

        fire.heat = 2;
        assertSystemsSee(2);

        session.replicaOf(fire, guest).serverDouse();
        assertSystemsSee();
    }

    @Test
    void aComponentThatIsReplacedInOneTickLeavesItsSuccessor() {
        Barrel barrel = session.server().spawn(Barrel.class);
        Burning first = ignite(barrel, 1);
        assertSystemsSee(1);

        first.destroyComponent();
        ignite(barrel, 2);
        assertSystemsSee(2);
    }

    @Test
    void closingTheWorldEmptiesTheEngine() {
        ignite(session.server().spawn(Barrel.class), 1);
        assertSystemsSee(1);

        guest.close();

        assertThat(guestEngine.getEntities()).isEmpty();
    }

    @Test
    void theManualShowsTheMirror() throws IOException {
        String source = Files.readString(Path.of("src/test/java/dev/onrep/samples/arena/ashley/EntityMirror.java"));

        assertThat(Files.readString(Path.of("../../docs/guides/engine.md")))
                .contains(source.substring(source.indexOf("final class")));
    }

    private static Burning ignite(Actor actor, int heat) {
        return actor.addComponentByClass(Burning.class, fire -> fire.heat = heat);
    }

    private void assertSystemsSee(Integer... heats) {
        session.settle();
        for (Engine engine : List.of(hostEngine, guestEngine)) {
            List<Integer> seen = new ArrayList<>();
            engine.addSystem(new IteratingSystem(Family.all(OnFire.class).get()) {
                @Override
                protected void processEntity(Entity entity, float seconds) {
                    seen.add(entity.getComponent(OnFire.class).fire().heat);
                }
            });
            engine.update(0);
            assertThat(seen).containsExactly(heats);
        }
    }
}
