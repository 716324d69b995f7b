package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetWorld;
import dev.onrep.testkit.TestSession;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** How many edits a change to a list comes as. {@link Satchel} checks in each callback that they rebuild the list. */
final class ListEditsTest {
    private final TestSession session = TestSession.dedicated(InEverySetting.EMPTY);
    private final NetWorld ada = session.join();
    private final Satchel satchel = session.server().spawn(Satchel.class);

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void oneRemovalInsertionOrReplacementAnywhereIsOneEdit() {
        List<Integer> five = upTo(5);
        for (int at = 0; at < 5; at++) {
            List<Integer> four = new ArrayList<>(five);
            four.remove(at);
            List<Integer> other = new ArrayList<>(five);
            other.set(at, 9);

            assertThat(edits(five, four)).containsExactly("REMOVED " + at + " at " + at);
            assertThat(edits(four, five)).containsExactly("ADDED " + at + " at " + at);
            assertThat(edits(five, other)).containsExactly("CHANGED 9 at " + at + ", was " + at);
        }
    }

    @Test
    void oneMoreOfTheSameIsAddedAtTheEnd() {
        assertThat(edits(List.of(1, 1), List.of(1, 1, 1))).containsExactly("ADDED 1 at 2");
    }

    @Test
    void aQueueThatMovesOnKeepsItsElements() {
        assertThat(edits(List.of(1, 2), List.of(2, 3))).containsExactly("REMOVED 1 at 0", "ADDED 3 at 1");
    }

    @Test
    void editsFarApartInALargeListStayApart() {
        List<Integer> after = upTo(20_000);
        after.add(19_990, -1);
        after.set(10_000, -2);
        after.remove(3);

        assertThat(edits(upTo(20_000), after))
                .containsExactly("REMOVED 3 at 3", "CHANGED -2 at 9999, was 10000", "ADDED -1 at 19989");
    }

    @Test
    void aRunOfAnyLengthIsOneEditForEachElement() {
        List<Integer> after = upTo(5000);
        after.subList(1000, 4000).clear();

        assertThat(edits(upTo(5000), after)).hasSize(3000).allMatch(edit -> edit.startsWith("REMOVED"));
        assertThat(edits(after, upTo(5000))).hasSize(3000).allMatch(edit -> edit.startsWith("ADDED"));
    }

    @Test
    void upTo256EditsAreTheFewestAndMoreAreStillRight() {
        List<Integer> after = upTo(5120);
        after.removeIf(number -> number % 20 == 0);
        assertThat(edits(upTo(5120), after)).hasSize(256);

        after.removeIf(number -> number % 20 == 10);
        assertThat(edits(upTo(5120), after)).hasSizeBetween(513, 5120);

        Collections.shuffle(after, new Random(1));
        assertThat(edits(upTo(5120), after)).hasSizeLessThanOrEqualTo(5120 + 256);
    }

    @Test
    void randomListsTakeTheFewestEdits() {
        Random random = new Random(1);
        for (int i = 0; i < 1000; i++) {
            int kinds = 2 + random.nextInt(5);
            List<Integer> before =
                    random.ints(random.nextInt(14), 0, kinds).boxed().toList();
            List<Integer> after =
                    random.ints(random.nextInt(14), 0, kinds).boxed().toList();

            assertThat(edits(before, after)).as("%s to %s", before, after).hasSize(distance(before, after));
        }
    }

    private List<String> edits(List<Integer> before, List<Integer> after) {
        become(before);
        return become(after);
    }

    private List<String> become(List<Integer> numbers) {
        satchel.numbers = new ArrayList<>(numbers);
        session.settle();
        Satchel replica = session.replicaOf(satchel, ada);
        List<String> heard = replica.heard();
        assertThat(replica.rebuilt).isEqualTo(numbers);
        assertThat(satchel.heard()).isEqualTo(heard);
        return heard;
    }

    private static List<Integer> upTo(int count) {
        return new ArrayList<>(IntStream.range(0, count).boxed().toList());
    }

    /** Levenshtein's, by the full table. */
    private static int distance(List<Integer> one, List<Integer> other) {
        int[][] table = new int[one.size() + 1][other.size() + 1];
        for (int i = 0; i <= one.size(); i++) {
            for (int j = 0; j <= other.size(); j++) {
                table[i][j] = i == 0 || j == 0
                        ? i + j
                        : Math.min(
                                1 + Math.min(table[i - 1][j], table[i][j - 1]),
                                table[i - 1][j - 1] + (one.get(i - 1).equals(other.get(j - 1)) ? 0 : 1));
            }
        }
        return table[one.size()][other.size()];
    }
}
