package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Range;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.SerializedWith;
import dev.onrep.annotations.Server;
import dev.onrep.codec.NetCodec;
import dev.onrep.codec.NetInput;
import dev.onrep.codec.NetOutput;
import dev.onrep.testkit.TestSession;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Scale;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.WithNull;

/** Each value goes to the server as an argument, and comes back in a field. */
final class RoundTripTest {
    sealed interface Value permits Primitives, Boxes, Words, Vectors, Collected, Bounded, Tree, Stamped {}

    record Primitives(boolean z, byte b, short s, char c, int i, long l, float f, double d) implements Value {}

    record Boxes(Boolean z, Byte b, Short s, Character c, Integer i, Long l, Float f, Double d) implements Value {}

    record Words(String text, UUID id, TimeUnit unit) implements Value {}

    @SuppressWarnings("ArrayRecordComponent")
    record Vectors(boolean[] z, byte[] b, short[] s, char[] c, int[][] i, long[] l, float[] f, double[] d, String[] t)
            implements Value {}

    record Collected(List<Long> list, Set<String> set, Map<Integer, Set<Short>> map) implements Value {}

    record Bounded(
            @Range(min = -5, max = 1000) int whole,
            @Quantized(value = 0.25, min = -10, max = 10) double real) implements Value {}

    record Tree(String label, List<Tree> children) implements Value {}

    record Stamped(@SerializedWith(InstantCodec.class) List<Instant> times) implements Value {}

    static final class InstantCodec implements NetCodec<Instant> {
        @Override
        public void write(NetOutput out, Instant value) {
            out.writeLong(value.getEpochSecond());
            out.writeBits(value.getNano(), 30);
        }

        @Override
        public Instant read(NetInput in) {
            return Instant.ofEpochSecond(in.readLong(), in.readBits(30));
        }
    }

    @NetClass
    abstract static class Mirror extends Actor {
        @Replicated
        Value value;

        @Server(reliable = true)
        abstract void serverShow(Value shown);

        void serverShow_Implementation(Value shown) {
            value = shown;
        }
    }

    private static Value reflect(Value value) {
        try (TestSession session = TestSession.dedicated(InEverySetting.EMPTY)) {
            NetWorld client = session.join();
            Mirror mirror =
                    session.server().spawn(Mirror.class, created -> created.setOwner(session.controllerOf(client)));
            session.settle();
            session.replicaOf(mirror, client).serverShow(value);
            session.settle();
            return session.replicaOf(mirror, client).value;
        }
    }

    private static void assertRoundTrips(Value value) {
        assertThat(reflect(value)).isEqualTo(value);
    }

    @Property(seed = "1", tries = 200)
    void primitives(
            @ForAll boolean z,
            @ForAll byte b,
            @ForAll short s,
            @ForAll char c,
            @ForAll int i,
            @ForAll long l,
            @ForAll float f,
            @ForAll double d) {
        assertRoundTrips(new Primitives(z, b, s, c, i, l, f, d));
    }

    @Property(seed = "1", tries = 200)
    void boxes(
            @ForAll @WithNull Boolean z,
            @ForAll @WithNull Byte b,
            @ForAll @WithNull Short s,
            @ForAll @WithNull Character c,
            @ForAll @WithNull Integer i,
            @ForAll @WithNull Long l,
            @ForAll @WithNull Float f,
            @ForAll @WithNull Double d) {
        assertRoundTrips(new Boxes(z, b, s, c, i, l, f, d));
    }

    @Property(seed = "1", tries = 200)
    void stringsIdsAndEnums(
            @ForAll @WithNull String text, @ForAll long high, @ForAll long low, @ForAll @WithNull TimeUnit unit) {
        assertRoundTrips(new Words(text, new UUID(high, low), unit));
    }

    @Property(seed = "1", tries = 100)
    void arrays(
            @ForAll boolean[] z,
            @ForAll byte[] b,
            @ForAll short[] s,
            @ForAll char[] c,
            @ForAll int[] i,
            @ForAll long[] l,
            @ForAll float[] f,
            @ForAll double[] d,
            @ForAll @Size(max = 10) String[] t) {
        Value value = new Vectors(z, b, s, c, new int[][] {i, null, {}}, l, f, d, t);
        assertThat(reflect(value)).usingRecursiveComparison().isEqualTo(value);
    }

    @Property(seed = "1", tries = 100)
    void collections(
            @ForAll @WithNull List<@WithNull Long> list,
            @ForAll @Size(max = 20) Set<@WithNull String> set,
            @ForAll @Size(max = 20) Map<Integer, @WithNull Set<Short>> map) {
        assertRoundTrips(new Collected(list, set, map));
    }

    @Property(seed = "1", tries = 200)
    void boundedNumbers(
            @ForAll @IntRange(min = -5, max = 1000) int whole,
            @ForAll @DoubleRange(min = -10, max = 10) @Scale(5) double real) {
        assertThat(reflect(new Bounded(whole, real))).isEqualTo(new Bounded(whole, Math.rint(real * 4) / 4 + 0.0));
    }

    @Property(seed = "1", tries = 100)
    void recursiveRecords(@ForAll("trees") Tree tree) {
        assertRoundTrips(tree);
    }

    @Provide
    Arbitrary<Tree> trees() {
        Arbitrary<String> labels = Arbitraries.strings().ofMaxLength(4);
        return Arbitraries.recursive(
                () -> labels.map(label -> new Tree(label, null)),
                below -> Combinators.combine(labels, below.list().ofMaxSize(3)).as(Tree::new),
                0,
                5);
    }

    @Property(seed = "1", tries = 100)
    void usersOwnCodec(@ForAll List<Integer> seeds) {
        assertRoundTrips(new Stamped(seeds.stream()
                .map(seed -> seed == 0 ? null : Instant.ofEpochSecond(seed, seed))
                .toList()));
    }
}
