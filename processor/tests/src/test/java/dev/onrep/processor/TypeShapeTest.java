package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;
import static dev.onrep.processor.Javac.compileDoor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.world.ActorTypes;
import dev.onrep.wire.BooleanCodec;
import dev.onrep.wire.Codecs;
import dev.onrep.wire.RealCodec;
import dev.onrep.wire.StringCodec;
import dev.onrep.wire.TypeShape;
import dev.onrep.wire.TypeShape.Member;
import dev.onrep.wire.TypeShape.Real;
import dev.onrep.wire.TypeShape.Whole;
import dev.onrep.wire.WholeCodec;
import dev.onrep.wire.WireType;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Walks the types of generated tables as data. */
class TypeShapeTest {
    @Test
    void leavesGiveTheirBoundsAndNames() throws Exception {
        Map<String, WireType> fields = fieldsOf("""
                enum Mood { CALM, ANGRY }
                @Replicated boolean open;
                @Replicated long id;
                @Replicated @Range(min = -3, max = 9) short floor;
                @Replicated double mass;
                @Replicated @Quantized(value = 0.1f, min = 0) float angle;
                @Replicated @MaxLength(12) String label;
                @Replicated UUID key;
                @Replicated Mood mood;
                @Replicated Actor keeper;
                """);

        assertThat(shapesOf(fields))
                .isEqualTo(Map.of(
                        "open", new TypeShape.Bool(),
                        "id", new Whole(Whole.Primitive.LONG, null),
                        "floor", new Whole(Whole.Primitive.SHORT, new Whole.Range(-3, 9)),
                        "mass", new Real(false, null),
                        "angle", new Real(true, new Real.Steps(0.1, 0, Double.POSITIVE_INFINITY)),
                        "label", new TypeShape.Text(12),
                        "key", new TypeShape.Uuid(),
                        "mood",
                                new TypeShape.Enumeration(
                                        "game.Door.Mood",
                                        ((TypeShape.Enumeration)
                                                        fields.get("mood").shape())
                                                .type(),
                                        List.of("CALM", "ANGRY")),
                        "keeper", new TypeShape.Reference(Actor.class)));
    }

    @Test
    void containersGiveWhatTheyHold() throws Exception {
        Map<String, WireType> fields = fieldsOf("""
                @Replicated Boolean locked;
                @Replicated @MaxLength(4) List<String> notes;
                @Replicated float[] weights;
                @Replicated Set<UUID> keys;
                @Replicated @MaxLength(7) Map<UUID, String> names;
                """);

        assertThat(shapesOf(fields))
                .isEqualTo(Map.of(
                        "locked", new TypeShape.Box(BooleanCodec.BOOLEAN),
                        "notes", new TypeShape.ListOf(StringCodec.STRING, 4),
                        "weights", new TypeShape.ArrayOf(RealCodec.FLOAT, Codecs.UNBOUNDED),
                        "keys", new TypeShape.SetOf(Codecs.UNIQUE_ID, Codecs.UNBOUNDED, false),
                        "names", new TypeShape.MapOf(Codecs.UNIQUE_ID, StringCodec.STRING, 7, false)));
        assertThat(fields.get("names").walk())
                .containsExactly(fields.get("names"), Codecs.UNIQUE_ID, StringCodec.STRING);
    }

    @Test
    void typeThatContainsItselfIsACycleThatTheWalkFollowsOnce() throws Exception {
        WireType node = fieldsOf("record Node(int size, List<Node> children, Node next) {} @Replicated Node root;")
                .get("root");
        TypeShape.Struct struct = (TypeShape.Struct) node.shape();
        WireType children = struct.members().get(1).type();

        assertThat(struct.name()).isEqualTo("game.Door.Node");
        assertThat(struct.members())
                .containsExactly(
                        new Member("size", WholeCodec.INT), new Member("children", children), new Member("next", node));
        assertThat(children.shape()).isEqualTo(new TypeShape.ListOf(node, Codecs.UNBOUNDED));
        assertThat(node.walk()).containsExactly(node, WholeCodec.INT, children);
        assertThat(node.describe())
                .isEqualTo("game.Door.Node(int size, List<game.Door.Node> children, game.Door.Node next)");
        assertThat(node.isQuantized()).isFalse();
    }

    @Test
    void subtypesAreNamedEvenWhenTheyAreNotStructs() throws Exception {
        WireType lock = fieldsOf("""
                sealed interface Lock {}
                record Code(int digits) implements Lock {}
                enum Latch implements Lock { UP }
                @Replicated Lock lock;
                """).get("lock");

        List<Member> subtypes = ((TypeShape.OneOf) lock.shape()).subtypes();

        assertThat(subtypes).extracting(Member::name).containsExactly("game.Door.Code", "game.Door.Latch");
        assertThat(subtypes.get(1).type().shape()).isInstanceOfSatisfying(TypeShape.Enumeration.class, latch -> {
            assertThat(latch.type().getName()).isEqualTo("game.Door$Latch");
            assertThat(latch.constants()).containsExactly("UP");
        });
    }

    @Test
    void adaptedTypeLeadsToItsNetTypeAndACustomOneNamesItsCodec() throws Exception {
        Map<String, WireType> fields = fieldsOf("""
                static class Ink {}
                static class InkCodec implements NetCodec<Ink> {
                    public void write(NetOutput out, Ink ink) {}
                    public Ink read(NetInput in) { return new Ink(); }
                }
                @Replicated @SerializedWith(InkCodec.class) Ink ink;
                @Replicated ArrayDeque<String> queue;
                """);

        assertThat(fields.get("ink").shape()).isEqualTo(new TypeShape.Custom("game.Door.InkCodec"));
        assertThat(((TypeShape.Adapted) fields.get("queue").shape()).net().shape())
                .isInstanceOf(TypeShape.ListOf.class);
    }

    @Test
    void quantizationIsFoundAtAnyDepth() throws Exception {
        Map<String, WireType> fields = fieldsOf("""
                sealed interface Step {}
                record Turn(Step next, @Quantized(0.5) Float degrees) implements Step {}
                @Replicated Map<String, ArrayDeque<Step[]>> plans;
                @Replicated @Range(min = 0, max = 3) List<Integer> counts;
                """);

        assertThat(fields.get("plans").isQuantized()).isTrue();
        assertThat(fields.get("counts").isQuantized()).isFalse();
    }

    @Test
    void classNamesItsFieldsAndCallsParentFirst() throws Exception {
        Class<?> door = compile("@NetClass class Wall extends Actor { @Replicated int width; }", """
                @NetClass abstract class Door extends Wall {
                    @Replicated boolean open;
                    @Replicated int code;
                    @Server abstract void knock(String word);
                    void knock_Implementation(String word) {}
                }
                """)
                .table("game.Door_Replication")
                .actorClass();

        ClassLayout layout = ActorTypes.of(door.asSubclass(Actor.class)).layout;

        assertThat(layout.declaredFields()).extracting(Field::name).containsExactly("width", "code", "open");
        assertThat(layout.methods()).extracting(RemoteMethod::name).containsExactly("knock");
        assertThat(layout.methods().get(0).rpc().parameters().get(0).shape())
                .isEqualTo(new TypeShape.NonNull(StringCodec.STRING));
    }

    private static Map<String, WireType> fieldsOf(String members) throws ReflectiveOperationException {
        return compileDoor(members).table("game.Door_Replication").properties().stream()
                .collect(Collectors.toMap(property -> property.name(), property -> property.type()));
    }

    private static Map<String, TypeShape> shapesOf(Map<String, WireType> fields) {
        return fields.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, field -> field.getValue().shape()));
    }
}
