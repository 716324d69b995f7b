package dev.onrep.behaviour;

import static dev.onrep.ListChanges.Kind.ADDED;
import static dev.onrep.ListChanges.Kind.CHANGED;
import static dev.onrep.ListChanges.Kind.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.ListChanges;
import dev.onrep.NetWorld;
import dev.onrep.behaviour.Satchel.Stack;
import dev.onrep.testkit.NetConditions;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a callback is told of a list, a set or a map. {@link ListEditsTest} has how lists are lined up. */
final class CollectionChangesTest extends InEverySetting {
    private NetWorld ada;
    private Satchel satchel;
    private Satchel replica;

    @BeforeEach
    void spawnASatchel() {
        start(EMPTY);
        ada = join();
        satchel = spawnFor(ada, Satchel.class);
        replica = session.replicaOf(satchel, ada);
    }

    @Test
    void onArrivalTheChangesAreFromTheFreshlyBuiltActor() {
        assertThat(replica.heard()).isEmpty();
        satchel.numbers.addAll(List.of(7, 8));
        satchel.tags.clear();
        satchel.tags.add("worn");
        satchel.pockets.put("left", Stack.of(2));

        NetWorld ben = join();
        session.settle();

        assertThat(session.replicaOf(satchel, ben).heard())
                .containsExactly(
                        "ADDED 7 at 0",
                        "ADDED 8 at 1",
                        "added {left=x2}, removed {}, changed {}",
                        "added [worn], removed [new]");
    }

    @Test
    void theServerHearsWhatTheActorWasSpawnedWith() {
        Satchel packed = server.spawn(Satchel.class, fresh -> fresh.tags.add("packed"));
        session.settle();

        assertThat(packed.heard()).containsExactly("added [packed], removed []");
    }

    @Test
    void aSetTellsWhatCameAndWent() {
        expect(it -> it.tags.add("wet"), "added [wet], removed []");
        expect(it -> it.tags.remove("new"), "added [], removed [new]");
        expect(it -> it.tags.add("wet"));
    }

    @Test
    void aMapTellsThePreviousValues() {
        expect(it -> it.pockets.put("left", Stack.of(1)), "added {left=x1}, removed {}, changed {}");
        expect(it -> it.pockets.put("right", null), "added {right=null}, removed {}, changed {}");
        expect(it -> it.pockets.get("left").count = 2, "added {}, removed {}, changed {left=x1}");
        expect(it -> it.pockets.put("left", Stack.of(2)));
        expect(it -> it.pockets.put("right", Stack.of(3)), "added {}, removed {}, changed {right=null}");
        expect(it -> it.pockets.remove("left"), "added {}, removed {left=x2}, changed {}");
    }

    @Test
    void elementsWithoutEqualsAreComparedByWhatTravels() {
        expect(
                it -> it.stacks.addAll(List.of(Stack.of(1), Stack.of(2), Stack.of(3))),
                "ADDED x1 at 0",
                "ADDED x2 at 1",
                "ADDED x3 at 2");
        expect(it -> it.stacks.set(0, Stack.of(1)));
        expect(it -> it.stacks.get(1).count = 5, "CHANGED x5 at 1, was x2");
        expect(it -> it.stacks.remove(0), "REMOVED x1 at 0");
    }

    @Test
    void aNewValueIsTheLiveElementAndComesBackWhenItGoes() {
        change(it -> it.stacks.add(Stack.of(1)));
        for (Satchel side : List.of(satchel, replica)) {
            assertThat(side.stackEdits.get(0).value()).isSameAs(side.stacks.get(0));
        }
        change(it -> it.stacks.add(Stack.of(2)));
        change(it -> it.stacks.remove(0));

        for (Satchel side : List.of(satchel, replica)) {
            assertThat(side.stackEdits.get(2).value())
                    .isSameAs(side.stackEdits.get(0).value());
        }
    }

    @Test
    void aRoundedKeyGoesAsItCame() {
        change(it -> it.marks.add(1.1f));
        change(it -> it.marks.clear());

        assertThat(satchel.heard()).containsExactly("added [1.1], removed []", "added [], removed [1.1]");
        assertThat(replica.heard()).containsExactly("added [1.0], removed []", "added [], removed [1.0]");
    }

    @Test
    void nullCountsAsEmpty() {
        expect(it -> it.numbers.add(4), "ADDED 4 at 0");
        expect(it -> it.numbers = null, "REMOVED 4 at 0");
        expect(it -> it.numbers = List.of(5), "ADDED 5 at 0");
    }

    @Test
    void lostUpdatesComeAsTheirSum() {
        expect(it -> it.numbers.addAll(List.of(1, 2)), "ADDED 1 at 0", "ADDED 2 at 1");
        session.conditions(NetConditions.perfect().withLoss(1));
        satchel.numbers.add(3);
        satchel.tags.add("brief");
        session.tick(5);
        satchel.numbers.add(4);
        satchel.numbers.remove(2);
        satchel.tags.remove("brief");
        session.tick(5);
        session.conditions(NetConditions.perfect());
        session.settle();

        assertThat(replica.heard()).containsExactly("ADDED 4 at 2");
    }

    @Test
    void aReferenceThatHealsOrLeavesIsAChange() {
        Satchel other = server.spawn(Satchel.class, fresh -> fresh.setOnlyRelevantToOwner(true));
        change(it -> name(it, other));
        assertThat(replica.partyEdits).containsExactly(new ListChanges.Edit<>(ADDED, 0, null, null));
        assertThat(replica.rivalChanges).isEmpty();
        assertThat(replica.debtChanges).isEmpty();

        change(it -> other.setOwner(session.controllerOf(ada)));
        Actor held = session.replicaOf(other, ada);
        change(it -> other.destroy());

        assertThat(replica.partyEdits.subList(1, replica.partyEdits.size()))
                .containsExactly(
                        new ListChanges.Edit<>(CHANGED, 0, held, null), new ListChanges.Edit<>(CHANGED, 0, null, held));
        assertThat(replica.rivalChanges).hasSize(2);
        assertThat(replica.rivalChanges.get(0).added()).containsExactly(held);
        assertThat(replica.rivalChanges.get(1).removed()).containsExactly(held);
        assertThat(replica.debtChanges).hasSize(2);
        assertThat(replica.debtChanges.get(0).added()).isEqualTo(Map.of(held, 9));
        assertThat(replica.debtChanges.get(1).removed()).isEqualTo(Map.of(held, 9));
    }

    @Test
    void theServerIsToldOfAnActorThatWasDestroyedBeforeItWasTakenOut() {
        Satchel other = server.spawn(Satchel.class);
        change(it -> name(it, other));
        change(it -> other.destroy());
        satchel.party.clear();
        satchel.rivals.clear();
        change(it -> it.debts.clear());

        assertThat(satchel.partyEdits).last().isEqualTo(new ListChanges.Edit<>(REMOVED, 0, other, null));
        assertThat(satchel.rivalChanges.get(1).removed()).containsExactly(other);
        assertThat(satchel.debtChanges.get(1).removed()).isEqualTo(Map.of(other, 9));
    }

    @Test
    void aRightPredictionIsToldOnceAndAtOnce() {
        satchel.effect = replica.effect = it -> {
            it.numbers.add(it.numbers.size());
            it.tags.add("used");
        };
        replica.act();
        replica.act();
        assertThat(replica.heard()).containsExactly("ADDED 0 at 0", "added [used], removed []", "ADDED 1 at 1");

        session.settle();

        assertThat(satchel.numbers).containsExactly(0, 1);
        assertThat(replica.heard()).isEmpty();
    }

    @Test
    void aWrongPredictionIsTakenBack() {
        change(it -> it.pockets.put("left", Stack.of(1)));
        replica.heard();
        replica.effect = it -> {
            it.numbers.add(1);
            it.pockets.get("left").count++;
            it.tags.remove("new");
        };
        replica.act();
        assertThat(replica.heard())
                .containsExactly("ADDED 1 at 0", "added {}, removed {}, changed {left=x1}", "added [], removed [new]");

        session.settle();

        assertThat(replica.heard())
                .containsExactly(
                        "REMOVED 1 at 0", "added {}, removed {}, changed {left=x2}", "added [new], removed []");
    }

    @Test
    void theServersEditGoesBeneathAPrediction() {
        stopLosing();
        satchel.effect = replica.effect = it -> it.numbers.add(2);
        satchel.numbers.add(1);
        replica.act();
        session.settle();

        assertThat(replica.heard()).containsExactly("ADDED 2 at 0", "ADDED 1 at 0");
    }

    @Test
    void whatOneCallbackWritesToAnothersCollectionIsToldOnce() {
        satchel.afterNumbers = () -> satchel.stacks.add(Stack.of(2));
        satchel.numbers.add(1);
        change(it -> it.stacks.add(Stack.of(1)));

        assertThat(satchel.heard()).containsExactly("ADDED 1 at 0", "ADDED x1 at 0", "ADDED x2 at 1");
    }

    @Test
    void aClientsOwnWriteDoesNotPutTheEditsOutOfStep() {
        replica.numbers.add(99);

        expect(it -> it.numbers.add(1), "ADDED 1 at 0");
        assertThat(faults(ada, "Satchel.numbers")).isEqualTo(1);
    }

    @Test
    void theChangesCannotBeWrittenTo() {
        change(it -> name(it, satchel));

        assertThatThrownBy(replica.rivalChanges.get(0).added()::clear)
                .isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(replica.debtChanges.get(0).added()::clear).isInstanceOf(UnsupportedOperationException.class);
    }

    private static void name(Satchel satchel, Actor other) {
        satchel.party.add(other);
        satchel.rivals.add(other);
        satchel.debts.put(other, 9);
    }

    private void change(Consumer<Satchel> write) {
        write.accept(satchel);
        session.settle();
    }

    /** The server and the client must both be told just this. */
    private void expect(Consumer<Satchel> write, String... told) {
        change(write);
        assertThat(satchel.heard()).as("on the server").containsExactly(told);
        assertThat(replica.heard()).as("on the client").containsExactly(told);
    }
}
