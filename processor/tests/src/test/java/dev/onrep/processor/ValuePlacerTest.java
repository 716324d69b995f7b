package dev.onrep.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.onrep.wire.Bits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValuePlacerTest {
    private static final String ITEMS = """
            enum Gem { OPAL, @Formerly("RED") RUBY }
            record Item(@Formerly("mass") int weight, Gem gem) {}
            @SaveGame @Formerly("things") List<Item> items;
            @SaveGame List<Gem> list;
            @SaveGame Gem[] slots;
            @SaveGame Set<Item> set;
            @SaveGame Map<Gem, Gem> map;
            """;

    @Test
    void formerNamesLeadToThePresentOnes() throws Throwable {
        StoredDoor door = new StoredDoor(ITEMS);

        Object items = StoredDoor.get(door.load(Map.of("things", List.of(Map.of("gem", "RED", "mass", 3)))), "items");

        assertThat(items).hasToString("[Item[weight=3, gem=RUBY]]");
        assertThat(door.placer.currentName(door.table.actorClass(), "items")).isNull();
        assertThat(door.causes).isEmpty();
    }

    @Test
    void unknownMemberIsReportedWithItsCuresUnlessDiscarded() throws Exception {
        StoredDoor door = new StoredDoor(ITEMS);
        Object stored = List.of(Map.of("weight", 3, "price", 9));

        Object placed = door.placed("items", stored);
        door.discarded.add("game.Door.Item.price");

        assertThat(door.placed("items", stored)).isEqualTo(placed).hasToString("[{weight=3, gem=null}]");
        assertThat(door.paths).containsExactly("items[0].price");
        assertThat(door.names).containsExactly("game.Door.Item.price");
        assertThat(door.causes.get(0))
                .contains("@Formerly(\"price\")", "saves.discard(\"game.Door.Item.price\")", "migration");
    }

    @Test
    void presentNameWinsOverAFormerOneInEitherOrderAndIsReported() throws Exception {
        StoredDoor door = new StoredDoor(ITEMS);

        for (List<String> order : List.of(List.of("mass", "weight"), List.of("weight", "mass"))) {
            Map<String, Object> item = new LinkedHashMap<>();
            order.forEach(name -> item.put(name, name.length()));
            assertThat(door.placed("items", List.of(item))).hasToString("[{weight=6, gem=null}]");
        }
        assertThat(door.paths).containsExactly("items[0].mass", "items[0].mass");
    }

    @Test
    void discardedConstantIsLeftOutOfACollectionAndIsNullElsewhere() throws Exception {
        StoredDoor door = new StoredDoor(ITEMS);
        door.discarded.add("game.Door.Gem.JADE");

        assertThat(door.placed("list", List.of("JADE", "OPAL"))).isEqualTo(List.of("OPAL"));
        assertThat(door.placed("slots", List.of("JADE", "OPAL"))).isEqualTo(Arrays.asList(null, "OPAL"));
        assertThat(door.placed("items", List.of(Map.of("gem", "JADE")))).hasToString("[{weight=0, gem=null}]");
        assertThat(door.placed("set", List.of(Map.of("gem", "JADE")))).isEqualTo(List.of());
        assertThat(door.placed("map", Map.of("JADE", "OPAL", "OPAL", "JADE", "RED", "RED")))
                .isEqualTo(Map.of("RUBY", "RUBY"));
        assertThat(door.causes).isEmpty();
    }

    @Test
    void missingMemberOfAPlainClassGetsAnInitialValueOfItsOwn() throws Exception {
        StoredDoor door = new StoredDoor("""
                static class Spot { static int made; int serial = ++made; String name = "here"; List<String> tags = List.of("new"); }
                @SaveGame List<Spot> spots;
                """);
        Map<String, Object> nameless = new HashMap<>();
        nameless.put("name", null);

        assertThat(door.placed("spots", List.of(Map.of(), nameless)))
                .hasToString("[{name=here, serial=1, tags=[new]}, {name=null, serial=2, tags=[new]}]");
    }

    @Test
    void subtypesMayMoveComeAndGo() throws Exception {
        StoredDoor door = new StoredDoor("""
                @Formerly("old.Zoo$Beast") static class Pet { int age; }
                static class Dog extends Pet {}
                @SaveGame @NetSubtypes(Dog.class) List<Pet> pets;
                @SaveGame Pet alone;
                """);
        door.discarded.add("old.Cat");
        Object pet = Map.of("age", 2L);

        assertThat(door.placed("pets", List.of(Map.of("old.Zoo$Beast", pet), Map.of("old.Cat", pet), pet)))
                .isEqualTo(List.of(Map.of("game.Door.Pet", pet), Map.of("game.Door.Pet", pet)));
        assertThat(door.placed("alone", Map.of("old.Zoo.Beast", pet))).isEqualTo(pet);
        assertThat(door.causes).isEmpty();
        assertThat(door.placed("pets", List.of(Map.of("old.Fish", pet)))).isEqualTo(List.of());
        assertThat(door.placed("alone", Map.of("game.Door.Dog", pet))).isNull();
        assertThat(door.names).containsExactly("old.Fish", "game.Door.Dog");
    }

    @Test
    void valueGoesIntoAnyTypeThatHoldsItAndIntoNoOther() throws Exception {
        StoredDoor door = new StoredDoor("""
                @SaveGame byte b; @SaveGame long l; @SaveGame float f; @SaveGame double d; @SaveGame Short box;
                @SaveGame int[] ints; @SaveGame byte[] bytes; @SaveGame Set<Long> set; @SaveGame UUID id; @SaveGame boolean flag;
                """);

        assertThat(door.placed("b", 127.0)).isEqualTo(127L);
        assertThat(door.placed("l", BigInteger.valueOf(Long.MAX_VALUE))).isEqualTo(Long.MAX_VALUE);
        assertThat(door.placed("f", 1 << 24)).isEqualTo(0x1p24f);
        assertThat(door.placed("f", (double) 0.1f)).isEqualTo(0.1f);
        assertThat(door.placed("d", 0.1f)).isEqualTo((double) 0.1f);
        assertThat(door.placed("box", 5)).isEqualTo(5L);
        assertThat(door.placed("ints", Map.of("base64", "Af4="))).isEqualTo(List.of(1L, -2L));
        assertThat(door.placed("set", new byte[] {3})).isEqualTo(List.of(3L));
        assertThat(door.placed("bytes", List.of(1, 2))).isEqualTo(new byte[] {1, 2});
        assertThat(door.causes).isEmpty();

        Map<String, List<?>> misfits = Map.of(
                "b", Arrays.asList(128, 0.5, null, "1", true),
                "l", List.of(0x1p63, BigInteger.ONE.shiftLeft(63), "NaN", new BigDecimal("1e999999999")),
                "f", List.of((1 << 24) + 1, Math.PI, 1e39, 1e-50, 0.1234567891),
                "d", List.of(Long.MAX_VALUE, (1L << 53) + 1, BigInteger.TEN.pow(400), "1.0"),
                "bytes", List.of("Af4=", Map.of("base64", "not base64!"), List.of(200)),
                "set", List.of(List.of(1, 1L), Map.of()),
                "id", List.of("1-1-1-1-1", 3),
                "flag", List.of(1));
        misfits.forEach((field, values) -> values.forEach(value -> {
            door.causes.clear();
            door.placed(field, value);
            assertThat(door.causes).as("%s in %s", value, field).hasSize(1);
        }));
    }

    @Test
    void typeWithBoundsClampsAsItDoesAField() throws Exception {
        StoredDoor door = new StoredDoor("""
                @Replicated @Range(min = 1, max = 9) byte count;
                @Replicated @Quantized(value = 0.1, min = 0, max = 1) float[] levels;
                @Replicated @MaxLength(2) String name;
                @Replicated @MaxLength(2) List<Integer> few;
                @Replicated @Quantized(1) Set<Double> marks;
                """);

        assertThat(door.placed("count", 1000)).isEqualTo(9L);
        assertThat(door.placed("levels", List.of(Math.PI / 10, 7))).isEqualTo(List.of(0.3f, 1f));
        assertThat(door.placed("name", "abc")).isEqualTo("ab");
        assertThat(door.placed("few", List.of(1, 2, 3))).isEqualTo(List.of(1L, 2L));
        assertThat(door.placed("marks", List.of(1.1, 1.2))).isEqualTo(List.of(1.0));
        assertThat(door.causes).isEmpty();
    }

    @Test
    void treeThatContainsItselfIsRefused() throws Exception {
        StoredDoor door = new StoredDoor("record Node(Node next) {} @SaveGame Node node;");
        Map<String, Object> node = new HashMap<>();
        node.put("next", node);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> door.place("node", node))
                .withMessageContaining("limit of 256");
    }

    @Test
    void anyTreeGivesBitsThatTheTypeReadsAndThatPlaceAlikeAgain() throws Throwable {
        StoredDoor door = new StoredDoor(ValueTreeTest.EVERY_KIND);
        Map<String, Object> sound = door.save(door.spawn());
        Random random = new Random(3);

        for (int round = 0; round < 1000; round++) {
            sound.forEach((field, tree) -> {
                Bits bits = door.place(field, mutated(tree, random));
                door.causes.clear();

                assertThat(door.place(field, door.tree(door.type(field), bits))).isEqualTo(bits);
                assertThat(door.causes).isEmpty();
            });
        }
        assertThat(door.paths).hasSizeGreaterThan(1000);
    }

    private static Object mutated(Object tree, Random random) {
        if (random.nextInt(4) == 0) {
            List<Object> junk = Arrays.asList(
                    null,
                    true,
                    -1,
                    Long.MAX_VALUE,
                    1e300,
                    "NaN",
                    "GOLD",
                    "",
                    "AQQ=",
                    new byte[3],
                    List.of(),
                    Map.of(),
                    Map.of(1, 2),
                    Map.of("a.b", 1),
                    BigInteger.TEN.pow(30),
                    Arrays.asList(tree, tree),
                    Arrays.asList(null, List.of(1, 2)));
            return junk.get(random.nextInt(junk.size()));
        } else if (tree instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) ->
                    copy.put(random.nextInt(8) == 0 ? mutated(key, random) : key, mutated(value, random)));
            return copy;
        } else if (tree instanceof List<?> list) {
            List<Object> copy = new ArrayList<>();
            list.forEach(each -> copy.add(mutated(each, random)));
            return copy;
        }
        return tree;
    }
}
