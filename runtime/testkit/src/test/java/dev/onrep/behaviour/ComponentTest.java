package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.ActorComponent;
import dev.onrep.EndPlayReason;
import dev.onrep.Level;
import dev.onrep.NetDormancy;
import dev.onrep.NetFault;
import dev.onrep.NetMode;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.RepChangedPropertyTracker;
import dev.onrep.WorldListener;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.Server;
import dev.onrep.testkit.NetConditions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An actor and its components are one thing on the network. */
final class ComponentTest extends InEverySetting {
    interface Hurtful {}

    @NetClass
    abstract static class Part extends ActorComponent {
        @Override
        protected void beginPlay() {
            note("begins");
        }

        @Override
        protected void endPlay(EndPlayReason reason) {
            note("ends " + reason);
        }

        void note(String what) {
            Journal.note(getOwner(), (this instanceof Health ? "health " : "fire ") + what);
        }
    }

    @NetClass
    abstract static class Health extends Part {
        @ReplicatedUsing("onRepPoints")
        int points = 100;

        @Replicated(condition = Condition.OWNER_ONLY)
        int armour;

        void onRepPoints(int previous) {
            note(previous + " to " + points);
        }

        @Server(reliable = true)
        abstract void serverHeal(int amount);

        void serverHeal_Implementation(int amount) {
            points += amount;
        }

        @NetMulticast(reliable = true)
        abstract void multicastOuch();

        void multicastOuch_Implementation() {
            note("ouch at " + points);
        }
    }

    @NetClass
    abstract static class Fire extends Part implements Hurtful {
        @Replicated
        int heat;

        @Replicated(condition = Condition.INITIAL_ONLY)
        int kind;

        @Replicated(condition = Condition.OWNER_ONLY)
        String arsonist = "";

        @Replicated(condition = Condition.CUSTOM)
        int smoke;

        @Replicated
        final List<Integer> sparks = new ArrayList<>();

        boolean smokes = true;
        int ticks;

        @Override
        protected void tick(float seconds) {
            ticks++;
        }

        @Override
        protected void preReplication(RepChangedPropertyTracker tracker) {
            tracker.setCustomIsActiveOverride("smoke", smokes);
        }

        @Server(reliable = true)
        abstract void serverFan(Health with);

        void serverFan_Implementation(Health with) {
            heat = with == null ? -1 : with.points;
        }

        @NetMulticast(reliable = true)
        abstract void multicastOut();

        void multicastOut_Implementation() {
            note("out at " + heat);
        }
    }

    @NetClass
    static class Knight extends Pawn {
        final Health body = addComponentByClass(Health.class);
        final Health shield = addComponentByClass(Health.class, health -> health.points = 30);

        @ReplicatedUsing("onRepFocus")
        Part focus;

        @Replicated
        int stamp;

        void onRepFocus() {
            Journal.note(this, "focus " + (focus == null ? "lost" : "set"));
        }

        @Override
        protected void beginPlay() {
            Journal.note(
                    this,
                    "knight begins with " + getComponentsByClass(Part.class).size());
        }

        @Override
        protected void endPlay(EndPlayReason reason) {
            Journal.note(
                    this, "knight ends with " + getComponentsByClass(Part.class).size());
        }
    }

    @NetClass
    abstract static class Crier extends Actor {
        @NetMulticast(reliable = true)
        abstract void multicastSee(Fire fire);

        void multicastSee_Implementation(Fire fire) {
            Journal.note(this, "sees " + (fire == null ? null : fire.heat));
        }
    }

    @NetClass
    static class Torch extends Actor {
        final Fire first = addComponentByClass(Fire.class);
        final Fire second = addComponentByClass(Fire.class);
    }

    @NetClass
    static class Tinder extends ActorComponent {
        @Override
        protected void beginPlay() {
            if (hasAuthority()) {
                getOwner().addComponentByClass(Fire.class);
            }
        }
    }

    @NetClass
    static class Stove extends Actor {
        Stove() {
            addComponentByClass(Tinder.class);
            addComponentByClass(Health.class);
        }
    }

    @NetClass
    static class Lopsided extends Actor {
        Lopsided() {
            if (getWorld().getNetMode() != NetMode.CLIENT) {
                addComponentByClass(Fire.class);
            }
        }
    }

    private NetWorld ada;
    private NetWorld ben;
    private Knight knight;

    private void startWithKnight() {
        start(EMPTY);
        ada = join();
        ben = join();
        knight = spawnFor(ada, Knight.class);
        List.of(server, ada, ben).forEach(Journal::take);
    }

    private Fire ignite() {
        Fire fire = knight.addComponentByClass(Fire.class, fresh -> fresh.heat = 5);
        session.settle();
        List.of(server, ada, ben).forEach(Journal::take);
        return fire;
    }

    @Test
    void componentsArriveWithTheirActorAndBeginPlayBeforeIt() {
        start(EMPTY);
        ada = join();
        knight = server.spawn(Knight.class, fresh -> {
            fresh.body.points = 80;
            fresh.addComponentByClass(Fire.class, fire -> fire.heat = 5);
        });
        session.settle();
        assertThat(Journal.take(ada))
                .containsExactly(
                        "health 100 to 80", "health begins", "health begins", "fire begins", "knight begins with 3");
        Knight replica = session.replicaOf(knight, ada);
        assertThat(replica.getComponentsByClass(Health.class)).containsExactly(replica.body, replica.shield);
        assertThat(replica.findComponentByClass(Hurtful.class))
                .isSameAs(session.replicaOf(knight.findComponentByClass(Fire.class), ada));
        assertThat(replica.findComponentByClass(Fire.class).heat).isEqualTo(5);
        assertThat(replica.findComponentByClass(Runnable.class)).isNull();
        assertThat(replica.shield.getOwner()).isSameAs(replica);
        assertThat(replica.shield.hasAuthority()).isFalse();
        session.assertConverged();
    }

    @Test
    void componentsEndJustAfterTheirActor() {
        startWithKnight();
        Fire copy = session.replicaOf(ignite(), ben);
        knight.destroy();
        session.settle();
        for (NetWorld world : List.of(server, ben)) {
            assertThat(Journal.take(world))
                    .containsExactly(
                            "knight ends with 3",
                            "fire ends DESTROYED",
                            "health ends DESTROYED",
                            "health ends DESTROYED");
        }
        assertThat(copy.isDestroyed()).isTrue();
    }

    @NetClass
    static class Mourner extends ActorComponent {
        @Override
        protected void endPlay(EndPlayReason reason) {
            Journal.note(
                    getOwner(),
                    "finds " + getOwner().getComponentsByClass(Mourner.class).size());
        }
    }

    @Test
    void componentsThatEndTogetherCanStillFindEachOther() {
        startWithKnight();
        knight.addComponentByClass(Mourner.class);
        knight.addComponentByClass(Mourner.class);
        session.settle();
        knight.destroy();
        session.settle();
        assertThat(Journal.take(ada)).containsSequence("finds 2", "finds 2").isEqualTo(Journal.take(server));
    }

    @Test
    void actorAndComponentsAreAlwaysInOneState() {
        startWithKnight();
        Fire fire = ignite();
        Knight replica = session.replicaOf(knight, ben);
        Fire copy = session.replicaOf(fire, ben);
        for (int i = 1; i <= 200; i++) {
            knight.stamp = i;
            knight.shield.points = 30 + i / 2;
            fire.heat = 5 + i / 3;
            knight.getComponentsByClass(Fire.class).stream().skip(1).forEach(ActorComponent::destroyComponent);
            if (i / 20 % 2 == 1) {
                knight.addComponentByClass(Fire.class);
            }
            session.tick(1);
            assertThat(List.of(
                            replica.shield.points,
                            copy.heat,
                            replica.getComponentsByClass(Fire.class).size()))
                    .containsExactly(30 + replica.stamp / 2, 5 + replica.stamp / 3, 1 + replica.stamp / 20 % 2);
        }
        session.assertConverged();
    }

    @Test
    void conditionsFollowTheActorsOwner() {
        startWithKnight();
        Fire fire = knight.addComponentByClass(Fire.class, fresh -> fresh.kind = 2);
        fire.arsonist = "Eve";
        knight.shield.armour = 7;
        session.settle();
        fire.kind = 3;
        assertThat(session.replicaOf(fire, ada).arsonist).isEqualTo("Eve");
        assertThat(session.replicaOf(fire, ben).arsonist).isEmpty();
        assertThat(session.replicaOf(knight.shield, ben).armour).isZero();

        knight.setOwner(session.controllerOf(ben));
        knight.addComponentByClass(Fire.class);
        session.settle();
        assertThat(session.replicaOf(fire, ben).arsonist).isEqualTo("Eve");
        assertThat(session.replicaOf(fire, ben).kind).isEqualTo(2);
        assertThat(session.replicaOf(knight.shield, ben).armour).isEqualTo(7);
    }

    @Test
    void eachComponentSwitchesItsOwnCustomField() {
        start(EMPTY);
        ada = join();
        Torch torch = server.spawn(Torch.class);
        Fire third = torch.addComponentByClass(Fire.class);
        session.settle();
        torch.second.smokes = false;
        third.smokes = false;
        torch.getComponentsByClass(Fire.class).forEach(fire -> fire.smoke = 4);
        session.settle();
        assertThat(session.replicaOf(torch, ada).getComponentsByClass(Fire.class))
                .extracting(fire -> fire.smoke)
                .containsExactly(4, 0, 0);
        third.smokes = true;
        session.settle();
        assertThat(session.replicaOf(third, ada).smoke).isEqualTo(4);
    }

    @Test
    void callsReachTheRightComponentAndOnlyFromTheOwner() {
        startWithKnight();
        Fire fire = ignite();
        Knight replica = session.replicaOf(knight, ada);
        replica.shield.serverHeal(12);
        session.replicaOf(fire, ada).serverFan(replica.shield);
        session.replicaOf(knight, ben).body.serverHeal(1);
        session.replicaOf(fire, ben).serverFan(null);
        session.settle();
        assertThat(List.of(knight.body.points, knight.shield.points, fire.heat)).containsExactly(100, 42, 42);
        assertThat(ben.getFaults())
                .extracting(NetFault::kind)
                .containsExactly(NetFault.Kind.NOT_OWNER, NetFault.Kind.NOT_OWNER);
    }

    @Test
    void lastCallSeesTheLastStateBeforeTheComponentEnds() {
        startWithKnight();
        Fire fire = ignite();
        fire.heat = 0;
        fire.multicastOut();
        fire.destroyComponent();
        session.settle();
        assertThat(Journal.take(ben)).containsExactly("fire out at 0", "fire ends DESTROYED");

        knight.shield.points = 0;
        knight.shield.multicastOuch();
        knight.shield.destroyComponent();
        session.settle();
        assertThat(Journal.take(ben)).containsExactly("health 30 to 0", "health ouch at 0", "health ends DESTROYED");
        session.assertConverged();
    }

    @Test
    void lostLastCallOfABuiltComponentIsNotOvertakenByItsEnd() {
        startWithKnight();
        stopLosing();
        session.conditions(NetConditions.perfect().withLoss(1));
        knight.shield.multicastOuch();
        knight.shield.destroyComponent();
        session.tick(1);
        session.conditions(NetConditions.perfect());
        knight.stamp++;
        session.settle();
        assertThat(Journal.take(ben)).containsExactly("health ouch at 30", "health ends DESTROYED");
    }

    @Test
    void componentAddedInAnothersBeginPlayBeginsInTheSameOrderOnEachSide() {
        startWithKnight();
        spawnFor(ada, Stove.class);
        assertThat(Journal.take(server))
                .containsExactly("health begins", "fire begins")
                .isEqualTo(Journal.take(ada));
    }

    @Test
    void componentWhoseSetUpThrowsBeginsPlayNowhere() {
        startWithKnight();
        assertThatThrownBy(() -> knight.addComponentByClass(Fire.class, fire -> Integer.parseInt("no")))
                .isInstanceOf(NumberFormatException.class);
        session.assertConverged();
        assertThat(Journal.take(server)).isEmpty();
        assertThat(Journal.take(ada)).isEmpty();
    }

    @Test
    void componentThatLivesForOneTickStillMakesItsCall() {
        startWithKnight();
        Fire fire = knight.addComponentByClass(Fire.class, fresh -> fresh.heat = 9);
        fire.multicastOut();
        fire.destroyComponent();
        session.settle();
        assertThat(Journal.take(ben)).containsExactly("fire begins", "fire out at 9", "fire ends DESTROYED");
    }

    @Test
    void callThatCrossesADestructionIsCounted() {
        startWithKnight();
        Fire fire = ignite();
        session.replicaOf(knight.shield, ada).serverHeal(1);
        session.replicaOf(fire, ada).serverFan(null);
        knight.shield.destroyComponent();
        fire.destroyComponent();
        session.settle();
        assertThat(List.of(knight.shield.points, fire.heat)).containsExactly(30, 5);
        assertThat(server.getFaults())
                .extracting(NetFault::kind)
                .containsExactly(NetFault.Kind.GONE, NetFault.Kind.GONE);
    }

    @Test
    void lateJoinerNeverSeesADestroyedComponent() {
        startWithKnight();
        knight.focus = knight.body;
        knight.body.points = 1;
        knight.body.destroyComponent();
        ignite().destroyComponent();
        NetWorld late = join();
        session.settle();
        assertThat(Journal.take(late)).containsExactly("health begins", "knight begins with 1");
        assertThat(session.replicaOf(knight, late).body.isDestroyed()).isTrue();
        assertThat(session.replicaOf(knight, late).focus).isNull();
    }

    @Test
    void referencesToComponentsHeal() {
        startWithKnight();
        Knight other = server.spawn(Knight.class, fresh -> fresh.setOnlyRelevantToOwner(true));
        for (Part part : List.of(other.shield, other.addComponentByClass(Fire.class))) {
            knight.focus = part;
            session.settle();
            assertThat(session.replicaOf(knight, ben).focus).isNull();
            Journal.take(ben);
            for (boolean hidden : new boolean[] {false, true, false}) {
                other.setOnlyRelevantToOwner(hidden);
                session.settle();
                assertThat(session.replicaOf(knight, ben).focus).isSameAs(session.replicaOf(part, ben));
                assertThat(Journal.take(ben)).containsOnlyOnce(hidden ? "focus lost" : "focus set");
            }
            part.destroyComponent();
            session.settle();
            assertThat(session.replicaOf(knight, ben).focus).isNull();
            assertThat(Journal.take(ben)).containsOnlyOnce("focus lost");
            other.setOnlyRelevantToOwner(true);
        }
    }

    @Test
    void callWaitsForAComponentAmongItsArguments() {
        startWithKnight();
        Crier crier = spawnFor(ada, Crier.class);
        crier.multicastSee(knight.addComponentByClass(Fire.class, fire -> fire.heat = 3));
        session.settle();
        assertThat(Journal.take(ben)).containsExactly("fire begins", "sees 3");
    }

    @Test
    void addingAndDestroyingWakeADormantActor() {
        startWithKnight();
        knight.setNetDormancy(NetDormancy.DORMANT_ALL);
        session.settle();
        Fire fire = ignite();
        assertThat(session.replicaOf(fire, ben).heat).isEqualTo(5);
        fire.heat = 6;
        session.settle();
        assertThat(server.explain(knight, session.controllerOf(ben)))
                .contains("Fire.heat: written while dormant", "Health.points (2): current");
        assertThatThrownBy(session::assertConverged).hasMessageContaining("Fire.heat is 6 on the server but 5");
        fire.destroyComponent();
        knight.body.destroyComponent();
        session.settle();
        assertThat(session.replicaOf(knight, ben).getComponentsByClass(Part.class))
                .hasSize(1);
    }

    @Test
    void editOfAnAddedComponentsListSendsOnlyThatEdit() {
        startWithKnight();
        stopLosing();
        Fire fire = knight.addComponentByClass(
                Fire.class, fresh -> IntStream.range(0, 2000).forEach(fresh.sparks::add));
        session.settle();
        long before = ben.getNetDriver().getServerConnection().getStats().bytesReceived();
        fire.sparks.remove(700);
        knight.addComponentByClass(Fire.class);
        session.tick(3);
        assertThat(session.replicaOf(fire, ben).sparks).isEqualTo(fire.sparks);
        assertThat(ben.getNetDriver().getServerConnection().getStats().bytesReceived() - before)
                .isLessThan(120);
    }

    @Test
    void componentThatAClientAddsIsItsOwn() {
        startWithKnight();
        Knight replica = session.replicaOf(knight, ada);
        Fire local = replica.addComponentByClass(Fire.class, fire -> fire.heat = 1);
        ignite();
        local.serverFan(null);
        assertThat(local.hasAuthority()).isTrue();
        assertThat(replica.getComponentsByClass(Fire.class))
                .extracting(fire -> fire.heat)
                .containsExactly(1, 5);
        assertThat(ada.getFaults()).extracting(NetFault::member).containsExactly("Fire.serverFan");
        assertThatThrownBy(replica.body::destroyComponent).hasMessageContaining("A client cannot destroy");
        session.assertConverged();
        local.destroyComponent();
        session.tick(1);
        assertThat(Journal.take(ada)).containsExactly("fire ends DESTROYED");
    }

    @Test
    void ticksAndTimersEndWithTheComponent() {
        startWithKnight();
        Fire fire = knight.addComponentByClass(Fire.class);
        fire.setTimer(0.1f, true, () -> fire.heat++);
        session.tick(10);
        fire.destroyComponent();
        session.tick(10);
        assertThat(List.of(fire.ticks, fire.heat)).containsExactly(10, 3);
    }

    @Test
    void placedActorsSetUpBuildsItsComponentOnEachSide() {
        start(Level.builder("hall")
                .place("guard", Knight.class, guard -> guard.addComponentByClass(Fire.class))
                .place("ghost", Knight.class, ghost -> {
                    ghost.setNetLoadOnClient(false);
                    ghost.addComponentByClass(Fire.class);
                })
                .build());
        server.getActors(Knight.class).forEach(each -> each.findComponentByClass(Fire.class).heat = 8);
        ada = join();
        session.settle();
        assertThat(ada.getActors(Knight.class))
                .flatExtracting(each -> each.getComponentsByClass(Fire.class))
                .extracting(fire -> fire.heat)
                .containsExactly(8, 8);
    }

    @Test
    void listenerHearsOfComponents() {
        start(EMPTY);
        List<String> heard = new ArrayList<>();
        join(builder -> builder.listener(new WorldListener() {
            @Override
            public void componentBeganPlay(ActorComponent component) {
                heard.add("+" + component);
            }

            @Override
            public void componentEndedPlay(ActorComponent component, EndPlayReason reason) {
                heard.add("-" + component + " " + reason);
            }
        }));
        Torch torch = server.spawn(Torch.class);
        session.settle();
        torch.setOnlyRelevantToOwner(true);
        session.settle();
        String name = torch + ".Fire";
        assertThat(heard)
                .containsExactly(
                        "+" + name, "+" + name, "-" + name + " REMOVED_FROM_WORLD", "-" + name + " REMOVED_FROM_WORLD");
    }

    @Test
    void constructorThatAddsOnOneSideOnlyIsNamed() {
        start(EMPTY);
        ada = join();
        server.spawn(Lopsided.class);
        assertThat(awaitDisconnect(ada).message()).contains("Lopsided", "Fire", "must add the same on every side");
    }

    @Test
    void misuseNamesItsCure() {
        startWithKnight();
        assertThatThrownBy(() -> new ActorComponent() {}).hasMessageContaining("addComponentByClass");
        IntStream.range(2, 256).forEach(i -> knight.addComponentByClass(Fire.class));
        assertThatThrownBy(() -> knight.addComponentByClass(Fire.class))
                .hasMessageContaining("number 257, over the limit of 256");
        session.assertConverged();
        knight.destroy();
        assertThatThrownBy(() -> knight.addComponentByClass(Fire.class)).hasMessageContaining("destroyed");
    }

    @Test
    void profileBooksAComponentsFieldsAndCallsToIt() {
        start(EMPTY, builder -> builder.profiling(true));
        ada = join();
        ben = join();
        knight = spawnFor(ada, Knight.class);
        Fire fire = ignite();
        fire.heat++;
        fire.multicastOut();
        knight.body.points++;
        session.settle();
        assertThat(server.getProfile().toHtml()).contains("heat", "multicastOut", "points", "Fire");
    }
}
