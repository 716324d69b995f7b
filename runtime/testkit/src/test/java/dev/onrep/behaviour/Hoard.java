package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One collection of each kind. */
@NetClass
class Hoard extends Actor {
    @Replicated
    final List<String> list = new ArrayList<>();

    @Replicated
    int[] array = {};

    @Replicated
    final Set<Integer> set = new HashSet<>();

    @Replicated
    Map<String, List<Integer>> map = new HashMap<>();

    @Replicated(condition = Condition.OWNER_ONLY)
    final List<Integer> secret = new ArrayList<>();

    void fill(int count) {
        array = new int[count];
        for (int i = 0; i < count; i++) {
            list.add("item " + i);
            array[i] = i * 1000;
            set.add(i);
            map.put("key " + i, new ArrayList<>(List.of(i)));
        }
    }

    void assertEquals(Hoard other) {
        assertThat(list).isEqualTo(other.list);
        assertThat(array).isEqualTo(other.array);
        assertThat(set).isEqualTo(other.set);
        assertThat(map).isEqualTo(other.map);
    }
}
