package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.Server;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Quaternionf;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The real classes of libGDX and JOML, with no annotation or adapter. */
final class EngineTypesTest extends InEverySetting {
    private NetWorld ada;
    private Ship ship;
    private Ship replica;

    @NetClass
    abstract static class Ship extends Actor {
        @ReplicatedUsing("onRepPosition")
        @Quantized(0.01)
        final Vector2 position = new Vector2();

        @Replicated
        Color tint = Color.WHITE;

        @Replicated
        Vector3 heading;

        @Replicated
        private final Rectangle bounds = new Rectangle();

        @Replicated
        final Vector3f velocity = new Vector3f();

        @Replicated
        Quaternionf attitude = new Quaternionf();

        @Replicated
        final Map<String, List<Vector2>> routes = new HashMap<>();

        void onRepPosition(Vector2 previous) {
            Journal.note(this, previous + " to " + position);
        }

        @Server(reliable = true)
        abstract void serverAim(Vector3f at);

        void serverAim_Implementation(Vector3f at) {
            velocity.set(at);
        }
    }

    @BeforeEach
    void launch() {
        start(EMPTY);
        ada = join();
        ship = spawnFor(ada, Ship.class);
        replica = session.replicaOf(ship, ada);
    }

    @Test
    void changesInPlaceAreFoundAtAnyDepth() {
        ship.routes.put("patrol", new ArrayList<>(List.of(new Vector2(1, 2))));
        ship.heading = new Vector3();
        session.settle();

        ship.routes.get("patrol").get(0).add(1, 1);
        ship.heading.add(0, 0, 1);
        ship.bounds.setSize(3, 4);
        ship.attitude.rotateY(1);
        session.settle();

        assertThat(replica.routes).isEqualTo(Map.of("patrol", List.of(new Vector2(2, 3))));
        assertThat(replica.heading).isEqualTo(Vector3.Z);
        assertThat(replica.bounds).isEqualTo(new Rectangle(0, 0, 3, 4));
        assertThat(replica.attitude).isEqualTo(new Quaternionf().rotateY(1));
    }

    @Test
    void finalFieldIsUpdatedInPlaceAndItsCallbackGetsACopyOfThePreviousValue() {
        ship.position.add(1.004f, 2);
        session.settle();
        ship.position.add(1, 0);
        session.settle();

        assertThat(Journal.take(ada)).containsExactly("(0.0,0.0) to (1.0,2.0)", "(1.0,2.0) to (2.0,2.0)");
    }

    @Test
    void sharedConstantIsNeverOverwritten() {
        ship.tint = Color.RED;
        session.settle();

        assertThat(replica.tint).isEqualTo(Color.RED).isNotSameAs(Color.RED);
        assertThat(Color.WHITE).isEqualTo(new Color(1, 1, 1, 1));
    }

    @Test
    void argumentIsEncodedAtTheCall() {
        Vector3f scratch = new Vector3f(1, 2, 3);
        replica.serverAim(scratch);
        scratch.zero();
        session.settle();

        assertThat(ship.velocity).isEqualTo(new Vector3f(1, 2, 3));
    }

    @Test
    void instanceOfASubclassIsAnErrorThatNamesTheField() {
        ship.heading = new Vector3() {
            private static final long serialVersionUID = 1L;
        };

        assertThatThrownBy(session::settle)
                .hasMessageContainingAll("Ship.heading", "EngineTypesTest$1", "@SerializedWith");
    }

    @Test
    void clientsChangeInPlaceIsRepaired() {
        replica.position.set(9, 9);
        ship.tint = Color.BLUE;
        session.settle();

        assertThat(replica.position).isEqualTo(Vector2.Zero);
        assertThat(faults(ada, "Ship.position")).isEqualTo(1);
    }
}
