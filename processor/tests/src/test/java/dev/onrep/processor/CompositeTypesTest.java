package dev.onrep.processor;

import static dev.onrep.processor.Javac.compileDoor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.spi.ReplicationTable;
import dev.onrep.wire.Codec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompositeTypesTest {
    static final String TYPES = """
            enum Side implements Shape { IN }
            sealed interface Shape {}
            sealed interface Round extends Shape {}
            record Dot() implements Round, Shape {}
            record Both(Shape a, Shape b) implements Shape {}
            sealed interface Result<T> {}
            record Ok<V>(V value) implements Result<V> {}
            record Many<V>(V one) implements Result<List<V>> {}
            record Count(int n) implements Result<Integer> {}
            record Box<T>(T inside) {}
            record Tree(List<Tree> children) {}
            static class Base<T> { T z; static int ignored; }
            static class Spot extends Base<String> { float y; int x; }
            static class Stamp implements NetCodec<Instant> {
                public void write(NetOutput out, Instant value) { out.writeLong(value.toEpochMilli()); }
                public Instant read(NetInput in) { return Instant.ofEpochMilli(in.readLong()); }
            }
            @SerializedWith(TallyCodec.class) static final class Tally { private int n; }
            static class TallyCodec implements NetCodec<Tally> {
                public void write(NetOutput out, Tally value) { out.writeInt(value.n); }
                public Tally read(NetInput in) { Tally t = new Tally(); t.n = in.readInt(); return t; }
                public void copy(Tally source, Tally target) { target.n = source.n; }
            }
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            | Character | boxed char | true
            | Box<Boolean[]> | Box(array<boxed boolean> inside) | false
            | byte[][] | array<array<byte>> | false
            | List<Box<Door>>[] | array<List<Box(game.Door inside)>> | false
            | Map<UUID, Set<Door>> | Map<UUID, Set<game.Door>> | false
            | Tree | Tree(List<Tree> children) | false
            | Shape | one of {Both(one of {Both, Dot(), enum {IN}} a, one of {Both, Dot, enum {IN}} b), Dot, enum {IN}} | true
            | Result<Integer> | one of {Count(int n), Ok(boxed int value)} | true
            | Result<List<Long>> | one of {Many(boxed long one), Ok(List<boxed long> value)} | false
            | Spot | Spot(int x, float y, String z) | false
            | Box<Tally> | Box(written by TallyCodec inside) | false
            @SerializedWith(Stamp.class) | Map<Instant, Box<Instant>> | Map<written by Stamp, Box(written by Stamp inside)> | false
            @Range(min = 0, max = 9) @Quantized(2) | Spot[] | array<Spot(int from 0 to 9 x, float in steps of 2 y, String z)> | false
            @Range(min = -5000000000L, max = 9) | Long | boxed long from -5000000000 to 9 | true
            @MaxLength(3) | List<String> | List<String> of at most 3 | false
            @MaxLength(3) | String | String of at most 3 | true
            """)
    void typeWorksEverywhere(String options, String type, String description, boolean immutable) throws Exception {
        String members = """
                @ReplicatedUsing("onRepA") OPTIONS TYPE a;
                @ReplicatedUsing("onRepB") OPTIONS private TYPE b;
                void onRepA(TYPE previous) {}
                private void onRepB(TYPE previous) {}
                @Server(withValidation = true) abstract void set(OPTIONS TYPE value);
                private boolean set_Validate(TYPE value) { return true; }
                void set_Implementation(TYPE value) {}
                """.replace("OPTIONS", options == null ? "" : options).replace("TYPE", type);

        ReplicationTable<?> table = compileDoor(TYPES + members).table("game.Door_Replication");

        Codec<?> codec = (Codec<?>) table.properties().get(1).type();
        assertThat(codec.describe().replace("game.Door.", "")).isEqualTo(description);
        assertThat(codec.isImmutable()).isEqualTo(immutable);
        assertThat(table.rpcs().get(0).parameters().get(0).describe()).isEqualTo("non-null " + codec.describe());
    }

    @Test
    void finalFieldOfAMutableTypeIsUpdatedInPlace() {
        String table = compileDoor(TYPES + """
                @Replicated final List<String> list = new ArrayList<>();
                @Replicated private final List<String>[] grid = null;
                @Replicated final Spot spot = new Spot();
                @Replicated final Tally tally = new Tally();
                """).source("game.Door_Replication");

        assertThat(table)
                .contains(
                        "readInto(in, actor.list)",
                        "readInto(in, get_grid(actor))",
                        "readInto(in, actor.spot)",
                        "readInto(in, actor.tally)",
                        "target.z = source.z;");
    }

    @Test
    void callMayTakeVarargs() {
        Outcome outcome = compileDoor(
                "@Client abstract void say(String... words); private void say_Implementation(String... words) {}");

        assertThat(outcome.source("game.Door_Net")).contains("say(String... words)");
    }

    @Test
    void callbackMayRunOnTheServer() throws Exception {
        ReplicationTable<?> table = compileDoor(
                        "@ReplicatedUsing(value = \"f\", onServer = true) int a; @ReplicatedUsing(\"f\") int b; void f() {}")
                .table("game.Door_Replication");

        assertThat(table.properties()).map(field -> field.callsOnServer()).containsExactly(true, false);
    }
}
