package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;
import static dev.onrep.processor.Javac.compileDoor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.spi.Property;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.spi.Rpc;
import dev.onrep.wire.WireType;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypesTest {
    @ParameterizedTest
    @ValueSource(strings = {"boolean", "byte", "short", "char", "int", "long", "float", "double", "String"})
    void basicTypeWorksEverywhere(String type) throws Exception {
        ReplicationTable<?> table = compileDoor("""
                record Box(TYPE inside) {}
                @ReplicatedUsing("onRepA") TYPE a;
                @ReplicatedUsing("onRepB") private TYPE b;
                @Replicated Box c;
                void onRepA(TYPE previous) {}
                private void onRepB(TYPE previous) {}
                @Server(withValidation = true) abstract void set(TYPE value);
                private boolean set_Validate(TYPE value) { return true; }
                private void set_Implementation(TYPE value) {}
                """.replace("TYPE", type)).table("game.Door_Replication");

        assertThat(fieldTypes(table)).containsExactly(type, type, "game.Door.Box(" + type + " inside)");
        assertThat(table.rpcs().get(0).parameters().get(0).describe()).endsWith(type);
    }

    @Test
    void boundFarFromZeroIsAMultipleOfAStepWrittenAsAFloat() throws Exception {
        assertThat(compileDoor("@Replicated @Quantized(value = 0.1f, min = 999.95, max = 1000) double x;")
                        .fieldTypes())
                .containsExactly("double in steps of 0.1 from 999.95 to 1000");
    }

    @Test
    void recordsMayContainEachOther() throws Exception {
        ReplicationTable<?> table = compileDoor("""
                record Hen(Egg egg) {}
                record Egg(Hen hen, Egg twin) {}
                @Replicated Hen hen;
                """).table("game.Door_Replication");

        assertThat(fieldTypes(table))
                .containsExactly("game.Door.Hen(game.Door.Egg(game.Door.Hen hen, game.Door.Egg twin) egg)");
    }

    @Test
    void genericRecordGetsACodecForEachUse() throws Exception {
        ReplicationTable<?> table = compileDoor("""
                enum Side { IN, OUT }
                record Box<T>(T inside) {}
                @Replicated Box<Side> a;
                @Replicated private Box<Box<Door>> b;
                """).table("game.Door_Replication");

        assertThat(fieldTypes(table))
                .containsExactly(
                        "game.Door.Box(enum {IN, OUT} inside)",
                        "game.Door.Box(game.Door.Box(game.Door inside) inside)");
    }

    @Test
    void nearestQuantizationWins() throws Exception {
        ReplicationTable<?> table = compileDoor("""
                record Spot(float x, @Quantized(value = 2, max = 8) double y) {}
                @Replicated Spot exact;
                @Replicated @Quantized(0.5) Spot rough;
                """).table("game.Door_Replication");

        assertThat(fieldTypes(table))
                .containsExactly(
                        "game.Door.Spot(float x, double in steps of 2 to 8 y)",
                        "game.Door.Spot(float in steps of 0.5 x, double in steps of 2 to 8 y)");
    }

    @Test
    void recordFromAJarKeepsItsQuantization(@TempDir Path directory) throws Exception {
        Outcome library = compile("package lib; public record Spot(@Quantized(0.25) float x) {}");

        Outcome game = new Javac()
                .against(library.jarIn(directory))
                .run("@NetClass class Door extends Actor { @Replicated lib.Spot spot; }");

        assertThat(fieldTypes(game.table("game.Door_Replication", library)))
                .containsExactly("lib.Spot(float in steps of 0.25 x)");
    }

    @Test
    void serverParameterRefusesNullUnlessNullableOrAnActor() throws Exception {
        ReplicationTable<?> table =
                new Javac().allowingUnclaimedAnnotations().run("""
                @NetClass abstract class Door extends Actor {
                    @interface Nullable {}
                    enum Side { IN }
                    @Replicated @org.jspecify.annotations.Nullable String sign;
                    @Server abstract void a(String s, @Nullable String t, Door.@org.jspecify.annotations.Nullable Side u, Door v);
                    void a_Implementation(String s, String t, Side u, Door v) {}
                    @Client abstract void b(String s);
                    void b_Implementation(String s) {}
                }
                """).table("game.Door_Replication");

        assertThat(table.rpcs().get(0).parameters())
                .map(WireType::describe)
                .containsExactly("non-null String", "String", "enum {IN}", "game.Door");
        assertThat(table.rpcs().get(1).parameters()).map(WireType::describe).containsExactly("String");
        assertThat(fieldTypes(table)).containsExactly("String");
    }

    @Test
    void genericActorsCanBeSpawnedAndReferredTo() throws Exception {
        Outcome outcome = compile("""
                @NetClass abstract class Crate<T extends Comparable<T>> extends Actor {
                    @Replicated Crate<?> any;
                    @ReplicatedUsing("onRepText") private Crate<String> text;
                    void onRepText(Crate<String> previous) {}
                    @Client abstract void show(Crate<? extends Number> other);
                    void show_Implementation(Crate<? extends Number> other) {}
                }
                """, "@NetClass abstract class Box extends Crate<String> {}");

        assertThat(fieldTypes(outcome.table("game.Crate_Replication"))).containsExactly("game.Crate", "game.Crate");
        assertThat(outcome.generatedClasses()).contains("Crate_Net", "Box_Net");
    }

    @Test
    void thousandFieldsAndHundredsOfCallsFit() throws Exception {
        StringBuilder members = new StringBuilder();
        for (int i = 0; i < 1000; i++) {
            members.append("@Replicated private int f" + i + ";\n");
        }
        for (int i = 0; i < 300; i++) {
            members.append("@Server abstract void c" + i + "(int x); void c" + i + "_Implementation(int x) {}\n");
        }

        ReplicationTable<?> table = compileDoor(members.toString()).table("game.Door_Replication");

        assertThat(table.properties()).hasSize(1000).map(Property::name).isSorted();
        assertThat(table.rpcs()).hasSize(300).map(Rpc::name).isSorted();
    }

    private static List<String> fieldTypes(ReplicationTable<?> table) {
        return table.properties().stream()
                .map(property -> property.type().describe())
                .toList();
    }
}
