package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetWorld;
import dev.onrep.testkit.TestSession;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

final class CollectionEditTest {
    @Property(seed = "1", tries = 300)
    void anySeriesOfEditsLeavesTheClientWithAStateThatTheServerHad(
            @ForAll long seed,
            @ForAll @IntRange(max = 60) int size,
            @ForAll @Size(max = 120) List<@IntRange(max = 1 << 20) Integer> edits) {
        try (TestSession session =
                TestSession.dedicated(InEverySetting.EMPTY).seed(seed).conditions(Setting.LOSSY)) {
            Hoard hoard = session.server().spawn(Hoard.class, created -> created.fill(size));
            NetWorld client = session.join();
            session.settle();
            Hoard replica = session.replicaOf(hoard, client);
            Set<String> history = new HashSet<>(Set.of(describe(hoard)));
            for (int edit : edits) {
                apply(hoard, edit % 13, edit / 13 % 70);
                if (edit / 1000 % 3 > 0) {
                    history.add(describe(hoard));
                    session.tick(1);
                    assertThat(history).contains(describe(replica));
                }
            }
            session.settle();

            replica.assertEquals(hoard);
        }
    }

    private static void apply(Hoard hoard, int kind, int n) {
        List<String> list = hoard.list;
        switch (kind) {
            case 0 -> list.add("added " + n);
            case 1 -> list.add(n % (list.size() + 1), null);
            case 2 ->
                list.subList(Math.max(0, list.size() - n % 4), list.size()).clear();
            case 3 -> list.replaceAll(item -> ("item " + n).equals(item) ? "replaced" : item);
            case 4 -> hoard.array = Arrays.copyOf(hoard.array, n);
            case 5 ->
                Arrays.fill(hoard.array, Math.min(n, hoard.array.length), Math.min(n + 2, hoard.array.length), -n);
            case 6 -> hoard.set.add(n);
            case 7 -> hoard.set.remove(n);
            case 8 ->
                hoard.map.computeIfAbsent("key " + n, key -> new ArrayList<>()).add(n);
            case 9 -> hoard.map.remove("key " + n);
            case 10 -> hoard.map.put("key " + n, null);
            case 11 -> hoard.map = n == 0 ? new HashMap<>() : new TreeMap<>(hoard.map);
            default -> hoard.set.removeIf(element -> element % (n + 1) == 0);
        }
    }

    private static String describe(Hoard hoard) {
        return hoard.list + Arrays.toString(hoard.array) + new TreeSet<>(hoard.set) + new TreeMap<>(hoard.map);
    }
}
