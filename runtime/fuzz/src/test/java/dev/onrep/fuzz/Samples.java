package dev.onrep.fuzz;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;

/** Valid values for a {@link Specimen}. */
final class Samples {
    static final Values.Numbers NUMBERS =
            new Values.Numbers(true, (byte) 1, (short) -2, 'c', 4000, -5L << 40, 6.5f, 7e9);
    static final Values.Boxes BOXES = new Values.Boxes(false, (byte) 1, null, 'c', 4, 5L, 6f, 7d, new UUID(8, 9));
    static final Values.Bounded BOUNDED = new Values.Bounded(9, 1.25f, 45, "five!", List.of(Values.Suit.SPADES));
    static final Stamp STAMP = new Stamp(true, 17, -1, 2, 3, "é", List.of((byte) 4), List.of(5, 6));
    static final Values.Tree TREE = new Values.Fork(
            List.of(new Values.Leaf("leaf"), Values.Bud.SHUT),
            Map.of(Values.Suit.CLUBS, new Values.Twig(Values.Bud.OPEN)));
    static final Set<Values.Pair<String, Float>> SET = Set.of(new Values.Pair<>("a", 1f), new Values.Pair<>("b", 2f));
    static final Map<String, List<Integer>> MAP = Map.of("one", List.of(1), "two", List.of(2, 2));

    private Samples() {}

    static Values.Chain chain(int links) {
        Values.Chain chain = new Values.Chain();
        chain.next = links > 1 ? chain(links - 1) : null;
        return chain;
    }

    static Values.Tree twigs(int count) {
        return count == 0 ? Values.Bud.OPEN : new Values.Twig(twigs(count - 1));
    }

    static List<String> words(int count) {
        return new ArrayList<>(IntStream.range(0, count).mapToObj(i -> "w" + i).toList());
    }

    static void fill(Specimen specimen, Marker marker) {
        specimen.numbers = NUMBERS;
        specimen.boxes = BOXES;
        specimen.bounded = BOUNDED;
        specimen.pair = new Values.Pair<>(new Values.Even(2), marker);
        specimen.tree = TREE;
        specimen.chain = chain(2);
        specimen.rows = new Values.Rows();
        specimen.stamp = STAMP;
        specimen.marker = marker;
        specimen.list = words(8);
        specimen.array = IntStream.range(0, 12).toArray();
        specimen.set = new HashSet<>(SET);
        specimen.map = new HashMap<>(MAP);
        specimen.byActor = new HashMap<>(Map.of(marker, Values.Suit.HEARTS, specimen, Values.Suit.CLUBS));
        specimen.varied = Varied.sample(marker);
        specimen.words.with("one").with("two");
        specimen.fixedList.add(marker);
        specimen.fixedSet.addAll(List.of(1L, 20L, 300L, 4000L));
        specimen.fixedMap.put(Values.Suit.CLUBS, STAMP);
        specimen.fixedArray[1] = 1;
        specimen.fixedChain.next = chain(1);
    }
}
