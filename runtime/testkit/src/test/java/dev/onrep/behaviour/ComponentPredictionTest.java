package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.ActorComponent;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.Server;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An actor and its components roll back together, whichever of them has the predicted call. */
final class ComponentPredictionTest extends InEverySetting {
    @NetClass
    abstract static class Gun extends ActorComponent {
        @ReplicatedUsing("onRepAmmo")
        int ammo = 100;

        @Replicated
        @Quantized(0.5)
        float heat;

        int callbacks;

        void onRepAmmo() {
            callbacks++;
        }

        @Server(predicted = true)
        abstract void fire();

        void fire_Implementation() {
            Gunner gunner = (Gunner) getOwner();
            ammo--;
            heat += 0.13f;
            gunner.score += ammo + (int) heat;
            gunner.getComponentsByClass(Tally.class).forEach(tally -> tally.shots++);
        }
    }

    @NetClass
    static class Tally extends ActorComponent {
        @Replicated
        int shots;
    }

    @NetClass
    static class Gunner extends Pawn {
        @Replicated
        int score;
    }

    @NetClass
    static class ArmedGunner extends Gunner {
        ArmedGunner() {
            addComponentByClass(Gun.class);
        }
    }

    private NetWorld ada;
    private Gunner gunner;
    private Gun gun;

    private void arm(boolean built) {
        start(EMPTY);
        ada = join();
        gunner = built ? spawnFor(ada, ArmedGunner.class) : spawnFor(ada, Gunner.class);
        gun = built ? gunner.findComponentByClass(Gun.class) : gunner.addComponentByClass(Gun.class);
        gunner.addComponentByClass(Tally.class);
        session.settle();
    }

    private static List<Object> stateOf(Gunner gunner) {
        Gun gun = gunner.findComponentByClass(Gun.class);
        return List.of(gunner.score, gun.ammo, gun.heat, gunner.findComponentByClass(Tally.class).shots);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rightPredictionIsNeverCorrected(boolean built) {
        arm(built);
        Gunner replica = session.replicaOf(gunner, ada);
        Gun copy = session.replicaOf(gun, ada);
        for (int i = 1; i <= 60; i++) {
            copy.fire();
            List<Object> predicted = stateOf(replica);
            session.tick(1);
            assertThat(stateOf(replica)).isEqualTo(predicted).endsWith(i);
        }
        session.settle();
        assertThat(stateOf(replica)).isEqualTo(stateOf(gunner));
        assertThat(copy.callbacks).isEqualTo(60);
        assertThat(ada.getFaults()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void wrongPredictionEndsAtTheServersState(boolean built) {
        arm(built);
        for (int i = 0; i < 30; i++) {
            session.replicaOf(gun, ada).fire();
            gun.ammo += i % 7 == 0 ? 10 : 0;
            session.tick(1);
        }
        session.settle();
        assertThat(stateOf(session.replicaOf(gunner, ada))).isEqualTo(stateOf(gunner));
        assertThat(ada.getFaults()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void callOnAComponentThatTheServerHasDestroyedIsTakenBack(boolean built) {
        arm(built);
        Gunner replica = session.replicaOf(gunner, ada);
        session.replicaOf(gun, ada).fire();
        gun.destroyComponent();
        session.settle();
        assertThat(replica.score).isZero();
        assertThat(replica.findComponentByClass(Tally.class).shots).isZero();
    }
}
