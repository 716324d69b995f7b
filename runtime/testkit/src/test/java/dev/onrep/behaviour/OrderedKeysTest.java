package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Sets and maps whose order or hashes read the replicated state of their keys. */
final class OrderedKeysTest extends InEverySetting {
    @NetClass
    static class Racer extends Actor {
        @Replicated
        int rank;
    }

    @NetClass
    static class Board extends Actor {
        @Replicated
        final Set<Racer> racers = new TreeSet<>(Comparator.comparingInt(racer -> racer.rank));

        @Replicated
        final Map<Racer, Integer> laps = new TreeMap<>(Comparator.comparingInt(racer -> racer.rank));
    }

    private Board boardOfFour() {
        Board board = server.spawn(Board.class);
        for (int rank : new int[] {3, 1, 4, 2}) {
            Racer racer = server.spawn(Racer.class, fresh -> fresh.rank = rank);
            board.racers.add(racer);
            board.laps.put(racer, 10 * rank);
        }
        return board;
    }

    @Test
    void holderThatSpawnedFirstHasAllItsMembersInOrder() {
        start(EMPTY);
        NetWorld early = join();
        Board board = boardOfFour();
        NetWorld late = join();
        session.settle();
        for (NetWorld client : List.of(early, late)) {
            assertThat(session.replicaOf(board, client).racers)
                    .extracting(racer -> racer.rank)
                    .containsExactly(1, 2, 3, 4);
            assertThat(session.replicaOf(board, client).laps.values()).containsExactly(10, 20, 30, 40);
        }
    }

    @Test
    void memberThatIsSortedAnewMovesOnTheClient() {
        start(EMPTY);
        NetWorld client = join();
        Board board = boardOfFour();
        session.settle();
        Racer first = board.racers.iterator().next();
        board.racers.remove(first);
        board.laps.remove(first);
        first.rank = 9;
        board.racers.add(first);
        board.laps.put(first, 10);
        session.settle();
        assertThat(session.replicaOf(board, client).racers)
                .extracting(racer -> racer.rank)
                .containsExactly(2, 3, 4, 9);
        assertThat(session.replicaOf(board, client).laps.values()).containsExactly(20, 30, 40, 10);
        assertThat(client.getFaults()).isEmpty();
    }
}
