package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.annotations.FromNet;
import dev.onrep.annotations.MaxLength;
import dev.onrep.annotations.NetAdapters;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Range;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import dev.onrep.annotations.ToNet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An adapted type has the edits, bounds, references and null checks of the type that it travels as. */
@NullMarked
final class AdapterTest extends InEverySetting {
    static final class Pile<E> {
        private final List<E> items = new ArrayList<>();
    }

    static final class Rank {
        private final int number;

        Rank(int number) {
            this.number = number;
        }
    }

    /** It has no constructor that generated code could call. */
    static final class Dial {
        private float angle;

        Dial(float angle) {
            this.angle = angle;
        }
    }

    static final class Adapters {
        @ToNet
        static <E> List<E> toNet(Pile<E> pile) {
            return new ArrayList<>(pile.items);
        }

        @FromNet
        static <T> void fill(List<T> list, Pile<T> pile) {
            pile.items.clear();
            pile.items.addAll(list);
        }

        @ToNet
        static int toNet(Rank rank) {
            return rank.number;
        }

        @FromNet
        static Rank rank(int number) {
            if (number == 13) {
                throw new IllegalStateException("a secret reason");
            }
            return new Rank(number);
        }

        @ToNet
        static float toNet(Dial dial) {
            return dial.angle;
        }

        @FromNet
        static Dial turn(float angle, Dial dial) {
            dial.angle = angle;
            return dial;
        }

        private Adapters() {}
    }

    @NetClass
    @NetAdapters(Adapters.class)
    abstract static class Desk extends Actor {
        @Replicated
        final Pile<String> words = new Pile<>();

        @Replicated
        final List<Pile<Integer>> rows = new ArrayList<>();

        @Replicated
        Pile<Actor> actors = new Pile<>();

        @Replicated
        @Range(min = 0, max = 20)
        Rank rank = new Rank(0);

        @Replicated
        @Quantized(0.5)
        final Dial dial = new Dial(0);

        @Server(reliable = true)
        abstract void serverRank(Rank rank);

        void serverRank_Implementation(Rank rank) {
            this.rank = rank;
        }

        @Server(predicted = true)
        abstract void serverWrite(@MaxLength(2) Pile<String> more);

        void serverWrite_Implementation(Pile<String> more) {
            words.items.addAll(more.items);
        }
    }

    private NetWorld ada;
    private Desk desk;
    private Desk replica;

    @BeforeEach
    void spawn() {
        start(EMPTY);
        ada = join();
        desk = spawnFor(ada, Desk.class);
        replica = session.replicaOf(desk, ada);
    }

    @Test
    void boundsAndReferencesReachThroughAnAdapter() {
        NetWorld ben = join();
        desk.rank = new Rank(99);
        desk.dial.angle = 1.4f;
        desk.actors.items.add(desk);
        session.assertConverged();

        assertThat(replica.rank.number).isEqualTo(20);
        // The owner predicts this actor, and so is told exact numbers.
        assertThat(session.replicaOf(desk, ben).dial.angle).isEqualTo(1.5f);
        assertThat(replica.actors.items).containsExactly(replica);
    }

    @Test
    void largeCollectionsSendOnlyTheirEdits() {
        for (int i = 0; i < 1000; i++) {
            desk.words.items.add("word " + i);
            desk.rows.add(new Pile<>());
            desk.rows.get(i).items.add(i);
        }
        session.assertConverged();
        stopLosing();
        long before = session.controllerOf(ada).getNetConnection().getStats().bytesSent();
        desk.words.items.remove(500);
        desk.rows.get(7).items.add(8);
        session.assertConverged();

        assertThat(session.controllerOf(ada).getNetConnection().getStats().bytesSent() - before)
                .isLessThan(300);
        assertThat(replica.words.items).isEqualTo(desk.words.items);
        assertThat(replica.rows.get(7).items).containsExactly(7, 8);
    }

    @Test
    void argumentsAreCheckedAndPredicted() {
        assertThatThrownBy(() -> replica.serverWrite(pile("a", "b", "c"))).hasMessageContaining("limit of 2");
        assertThatThrownBy(() -> replica.serverWrite(pile("a", null))).hasMessageContaining("null is not allowed");
        replica.serverWrite(pile("a", "b"));
        assertThat(replica.words.items).containsExactly("a", "b");
        desk.words.items.add("first");
        session.assertConverged();

        assertThat(replica.words.items).containsExactly("first", "a", "b");
    }

    @Test
    void anAdapterThatThrowsOnAClientsDataClosesOnlyThatClient() {
        NetWorld ben = join();
        replica.serverRank(new Rank(13));

        assertThat(awaitDisconnect(ada).toString()).contains("INVALID_CALL").doesNotContain("secret");
        Desk other = spawnFor(ben, Desk.class);
        session.replicaOf(other, ben).serverRank(new Rank(12));
        session.settle();
        assertThat(session.replicaOf(other, ben).rank.number).isEqualTo(12);
        assertThat(desk.rank.number).isZero();
    }

    private static Pile<String> pile(String... words) {
        Pile<String> pile = new Pile<>();
        Collections.addAll(pile.items, words);
        return pile;
    }
}
