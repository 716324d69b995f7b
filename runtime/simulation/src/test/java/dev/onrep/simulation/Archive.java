package dev.onrep.simulation;

import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Since;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** Collections that are large enough to be edited in place on a client, and a text that is large enough to go in parts. */
@NetClass
abstract class Archive extends Versioned {
    record Entry(int number, String name) {}

    /** Gives the other fields other numbers in each protocol. */
    @Replicated
    @Since(3)
    int added;

    @Replicated
    final List<Entry> entries = new ArrayList<>();

    @Replicated
    final Map<Integer, List<Integer>> shelves = new HashMap<>();

    @Replicated
    final Set<String> words = new LinkedHashSet<>();

    @Replicated
    final int[][] grid = new int[30][300];

    @Replicated
    final short[] log = new short[600];

    @Replicated
    String scroll = "";

    @Override
    protected void beginPlay() {
        for (int i = 0; hasAuthority() && i < 150; i++) {
            entries.add(new Entry(i, "entry " + i % 7));
            shelves.put(i, new ArrayList<>(List.of(i, 1000 * i, 7, 7)));
            words.add("word " + i);
        }
    }

    @NetMulticast(reliable = true)
    abstract void multicastReached(int atLeast);

    void multicastReached_Implementation(int atLeast) {
        if (version < atLeast) {
            throw new Violation(3, getName() + " ran a call of version " + atLeast + " in version " + version);
        }
    }

    @Override
    void change(SplittableRandom random) {
        for (int left = 1 + random.nextInt(random.nextInt(10) == 0 ? 30 : 2); left > 0; left--) {
            int at = random.nextInt(entries.size() + 1);
            int key = random.nextInt(random.nextBoolean() ? 4 : 200);
            int number = random.nextInt(1 << random.nextInt(20));
            List<Integer> shelf = shelves.getOrDefault(key, new ArrayList<>());
            switch (random.nextInt(14)) {
                case 0, 1 -> entries.add(at, new Entry(number, "new"));
                case 2 ->
                    entries.subList(at, Math.min(entries.size(), at + 1 + number % 3))
                            .clear();
                case 3 -> entries.replaceAll(entry -> entry.number() % 50 == key ? new Entry(number, "other") : entry);
                case 4 -> shelves.put(key, new ArrayList<>(List.of(number)));
                case 5 -> shelves.remove(key);
                case 6 -> shelf.add(random.nextInt(shelf.size() + 1), number);
                case 7 -> shelf.removeIf(each -> each % 3 == number % 3);
                case 8 -> words.add("word " + key);
                case 9 -> words.remove("word " + key);
                case 10, 11 -> grid[key % 30][at % 3] = number;
                case 12 -> {
                    System.arraycopy(log, 1, log, 0, random.nextInt(4) == 0 ? log.length - 1 : 0);
                    log[log.length - 1 - key] = (short) number;
                }
                default -> scroll = random.nextInt(6) == 0 ? (key % 10 + ",").repeat(number % 2500) : scroll;
            }
        }
        if (random.nextInt(4) == 0) {
            multicastReached(version);
        }
    }

    @Override
    Object state() {
        // The JDK's hashes of sets and maps are plain sums, in which two small edits often cancel out.
        long ofShelves = 0;
        for (Map.Entry<Integer, List<Integer>> shelf : shelves.entrySet()) {
            ofShelves += hash(shelf.getKey(), shelf.getValue().hashCode());
        }
        long ofWords = 0;
        for (String word : words) {
            ofWords += hash(word.length(), word.hashCode());
        }
        long ofGrid = 0;
        for (int row = 0; row < grid.length; row++) {
            int[] cells = grid[row];
            ofGrid += hash(~row, cells.length);
            for (int column = 0; column < cells.length; column++) {
                if (cells[column] != 0) {
                    ofGrid += hash(row << 16 | column, cells[column]);
                }
            }
        }
        return List.of(entries.hashCode(), ofShelves, ofWords, ofGrid, Arrays.hashCode(log), scroll);
    }

    private static long hash(int place, int value) {
        return new SplittableRandom((long) place << 32 | Integer.toUnsignedLong(value)).nextLong();
    }
}
