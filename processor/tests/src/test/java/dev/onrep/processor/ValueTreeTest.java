package dev.onrep.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.spi.NetObject;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.Bits;
import dev.onrep.wire.ValueTree;
import dev.onrep.wire.WireType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ValueTreeTest {
    static final String EVERY_KIND = """
            enum Metal { TIN, GOLD, IRON }
            sealed interface Lock {}
            record Code(int digits, Lock backup) implements Lock {}
            enum Latch implements Lock { UP }
            static class Spot { float x = 1; String name = "here"; }
            public static final class Dates implements NetCodec<Date> {
                public void write(NetOutput out, Date value) { out.writeBits(value.getTime(), 11); }
                public Date read(NetInput in) { return new Date(in.readBits(11)); }
            }
            @SaveGame boolean flag = true;
            @SaveGame byte tiny = -128;
            @SaveGame short small = 300;
            @SaveGame char letter = 'A';
            @SaveGame long big = Long.MIN_VALUE;
            @SaveGame float single = 0.1f;
            @SaveGame double wide = -0.0;
            @SaveGame double[] odd = {Double.NaN, Double.NEGATIVE_INFINITY};
            @SaveGame Integer boxed = 4;
            @SaveGame String none;
            @SaveGame UUID id = new UUID(1, -1);
            @SaveGame byte[] bytes = {1, -2};
            @SaveGame int[][] grid = {{1}, null, {}};
            @SaveGame EnumSet<Metal> metals = EnumSet.of(Metal.GOLD);
            @SaveGame Set<String> tags = Set.of("a", "bb", "c");
            @SaveGame LinkedHashSet<Integer> order = new LinkedHashSet<>(List.of(9, 1, 5));
            @SaveGame Map<Metal, Spot> spots = Map.of(Metal.TIN, new Spot());
            @SaveGame Map<Integer, String> numbered = Map.of(1, "one");
            @SaveGame Map<String, Integer> nullKey = Collections.singletonMap(null, 2);
            @SaveGame Lock lock = new Code(12, Latch.UP);
            @SaveGame Optional<Instant> when = Optional.of(Instant.ofEpochSecond(3, 4));
            @SaveGame Deque<Boolean> queue = new ArrayDeque<>(List.of(true));
            @SaveGame @NetSubtypes({String.class, Long.class, int[].class}) List<Object> any = List.of("s", 1L, new int[] {2});
            @SaveGame @SerializedWith(Dates.class) Date date = new Date(1025);
            @SaveGame Actor keeper;
            """;

    @Test
    void eachKindOfTypeHasItsForm() throws Throwable {
        StoredDoor door = new StoredDoor(EVERY_KIND);

        assertThat(door.save(door.spawn()))
                .containsEntry("flag", true)
                .containsEntry("tiny", -128L)
                .containsEntry("letter", 65L)
                .containsEntry("big", Long.MIN_VALUE)
                .containsEntry("single", 0.1f)
                .containsEntry("wide", -0.0)
                .containsEntry("boxed", 4L)
                .containsEntry("none", null)
                .containsEntry("id", "00000000-0000-0001-ffff-ffffffffffff")
                .containsEntry("bytes", new byte[] {1, -2})
                .containsEntry("grid", Arrays.asList(List.of(1L), null, List.of()))
                .containsEntry("metals", List.of("GOLD"))
                .containsEntry("order", List.of(9L, 1L, 5L))
                .containsEntry("spots", Map.of("TIN", Map.of("name", "here", "x", 1f)))
                .containsEntry("numbered", List.of(List.of(1L, "one")))
                .containsEntry("nullKey", List.of(Arrays.asList(null, 2L)))
                .containsEntry(
                        "lock",
                        Map.of("game.Door.Code", Map.of("digits", 12L, "backup", Map.of("game.Door.Latch", "UP"))))
                .containsEntry("when", Map.of("value", Map.of("seconds", 3L, "nanos", 4L)))
                .containsEntry("queue", List.of(true))
                .containsEntry(
                        "any",
                        List.of(
                                Map.of("java.lang.String", "s"),
                                Map.of("java.lang.Long", 1L),
                                Map.of("int[]", List.of(2L))))
                .extractingByKey("date")
                .extracting(ValueTreeTest::asFromJson)
                .isEqualTo(Map.of("bits", 11, "base64", "AQQ="));
    }

    @Test
    void eachKindOfTypeComesBackBitForBitAlsoFromJson() throws Throwable {
        StoredDoor door = new StoredDoor(EVERY_KIND);
        Map<String, Bits> original = door.capture(door.table.saved(), door.spawn());

        original.forEach((name, bits) -> {
            Object tree = door.tree(door.type(name), bits);
            assertThat(door.place(name, tree)).as(name).isEqualTo(bits);
            Object json = ValueTree.readForJson(door.type(name), new BitReader(bits), id -> id == 7 ? "seven" : null);
            assertThat(door.place(name, asFromJson(json))).as(name).isEqualTo(bits);
        });
        NetObject loaded = door.load(door.save(door.spawn()));

        assertThat(door.capture(door.table.saved(), loaded)).isEqualTo(original);
        assertThat(door.causes).isEmpty();
    }

    @Test
    void anyStringSurvivesCharForChar() throws Throwable {
        StoredDoor door = new StoredDoor("@SaveGame String text;");
        List<String> texts =
                new ArrayList<>(List.of("", "\0", "a\0b", "\ud800", "x\udc00\ud800", "\ud83d\ude00", "\u00ff"));
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            int[] chars =
                    random.ints(random.nextInt(20), 0, i % 2 == 0 ? 256 : 65536).toArray();
            texts.add(new String(chars, 0, chars.length));
        }

        for (String text : texts) {
            NetObject loaded = door.load(Map.of("text", text));

            assertThat(StoredDoor.get(loaded, "text")).isEqualTo(text);
            assertThat(door.save(loaded)).containsEntry("text", text);
        }
    }

    @Test
    void anyFloatSurvivesItsShortForm() throws Exception {
        StoredDoor door = new StoredDoor("@SaveGame float value;");
        List<Float> values = new ArrayList<>(List.of(
                Float.intBitsToFloat(0x15ae43fd), Float.MIN_VALUE, Float.MIN_NORMAL, Float.MAX_VALUE, 0.001f, 1e10f));
        new Random(2).ints(100_000).forEach(bits -> values.add(Float.intBitsToFloat(bits)));

        assertThat(values).allMatch(value -> value.equals(door.placed("value", asFromJson(value))));
        assertThat(door.placed("value", 7.038531e-26)).isEqualTo(7.038531e-26f);
        assertThat(door.causes).isEmpty();
    }

    @Test
    void referenceWithoutANameIsNullOrLeftOutOfItsSetOrMap() throws Exception {
        StoredDoor door = new StoredDoor(
                "@SaveGame List<Actor> list; @SaveGame Set<Actor> set; @SaveGame Map<Actor, Actor> map;");

        for (String other : List.of("eight", "gone")) {
            assertThat(door.placed("list", List.of(other, "seven"))).isEqualTo(Arrays.asList(null, "seven"));
            assertThat(door.placed("set", List.of(other, "seven"))).isEqualTo(List.of("seven"));
            assertThat(door.placed("map", List.of(List.of(other, "seven"), List.of("seven", other))))
                    .isEqualTo(List.of(Arrays.asList("seven", null)));
        }
        assertThat(door.causes).isEmpty();
    }

    @Test
    void typeOfAnOlderProtocolIsWalkedWithoutItsNewerParts() throws Exception {
        StoredDoor door = new StoredDoor("""
                enum Ore { @Since(value = 2, fallback = "GOLD") RUBY, DIRT, GOLD }
                record Load(@Since(2) int weight, List<Ore> ores) {}
                @Replicated Load load;
                """);
        WireType older = door.type("load").at(1);
        Object tree = Map.of("ores", List.of("GOLD", "DIRT"));

        Bits bits = door.encode(out -> door.placer.write(older, tree, out, "load"));

        assertThat(older.readBoxed(door.decoder(bits))).hasToString("Load[weight=0, ores=[GOLD, DIRT]]");
        assertThat(door.tree(older, bits)).isEqualTo(tree);
    }

    /** Saves and replays hold these bits, so this test must never be changed to pass. */
    @Test
    void bitsOfACodecAreAStoredFormat() throws Throwable {
        StoredDoor door = new StoredDoor("""
                public static final class Each implements NetCodec<Integer> {
                    public void write(NetOutput out, Integer method) {
                        switch (method) {
                            case 0 -> out.writeBoolean(true);
                            case 1 -> out.writeBits(0x1AB, 9);
                            case 2 -> out.writeInt(-3);
                            case 3 -> out.writeLong(1L << 40);
                            case 4 -> out.writeFloat(1);
                            case 5 -> out.writeDouble(-2);
                            case 6 -> out.writeString("\\u00e9");
                            case 7 -> out.writeBytes(new byte[] {-1});
                            default -> out.writeLength(0);
                        }
                    }
                    public Integer read(NetInput in) { throw new AssertionError(); }
                }
                @SaveGame @SerializedWith(Each.class) List<Integer> all = List.of(0, 1, 2, 3, 4, 5, 6, 7, 8);
                """);

        List<?> all = (List<?>) door.save(door.spawn()).get("all");

        assertThat(all.stream()
                        .map(each -> (Map<?, ?>) each)
                        .map(each -> each.get("bits") + " " + HexFormat.of().formatHex((byte[]) each.get("base64"))))
                .containsExactly(
                        "1 01",
                        "9 ab01",
                        "8 45",
                        "70 3f0000000080000000",
                        "32 0000803f",
                        "64 00000000000000c0",
                        "23 83e154",
                        "14 c13f",
                        "1 00");
    }

    /** Gives what a JSON parser that knows no types would. */
    static Object asFromJson(Object tree) {
        if (tree instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) -> copy.put(key, asFromJson(value)));
            return copy;
        } else if (tree instanceof List<?> list) {
            return list.stream().map(ValueTreeTest::asFromJson).toList();
        } else if (tree instanceof Long whole && whole == whole.intValue()) {
            return whole.intValue();
        } else if (tree instanceof Float || tree instanceof Double) {
            return Double.isFinite(((Number) tree).doubleValue()) ? Double.valueOf(tree.toString()) : tree.toString();
        }
        return tree instanceof byte[] bytes ? Base64.getEncoder().encodeToString(bytes) : tree;
    }
}
