package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.spi.ReplicationTable;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A data type changes, and the actor that sends it is not compiled again. */
class ChangedLibraryTest {
    private static final String FIELD = "@Replicated Data.Thing thing;";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            record Thing(int x, int y) {} | record Thing(int y, int x) {} | [y, x], but had [x, y]
            record Thing(int x) {} | record Thing(int x, int y) { Thing(int x) { this(x, 0); } } | [x, y], but had [x]
            static class Thing { int x; } | static class Thing { int x; private int y; } | [x, y], but had [x]
            static class Thing { int x; } | static class Base { int y; } static class Thing extends Base { int x; } | [x, y], but had [x]
            sealed interface Thing {} record A(int x, int y) implements Thing {} | sealed interface Thing {} record A(int y, int x) implements Thing {} | [y, x], but had [x, y]
            """)
    void changeThatWouldSwapOrLoseValuesStopsTheTable(String before, String after, String words) {
        assertThatThrownBy(() -> table(before, after, FIELD))
                .rootCause()
                .hasMessageContainingAll("game.Data$", words, "Rebuild");
    }

    @Test
    void typeDeepInAnArgumentIsCheckedToo() {
        String call = "@Client abstract void a(List<Data.Thing[]> t); void a_Implementation(List<Data.Thing[]> t) {}";

        assertThatThrownBy(() -> table("record Thing(int x, int y) {}", "record Thing(int y, int x) {}", call))
                .rootCause()
                .hasMessageContaining("game.Data$Thing has the members [y, x]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            enum Thing { A, B } | enum Thing { C, B, A } | Thing.A
            record Thing(int x) {} | record Thing(int x) { static int made; int twice() { return 2 * x; } } | new Thing(3)
            sealed interface Thing permits A, B {} record A(int x) implements Thing {} record B(int x) implements Thing {} | sealed interface Thing permits B, A {} record B(int x) implements Thing {} record A(int x) implements Thing {} | new B(3)
            static class Thing { int x, y; } | static class Thing { int y, x; transient int cache; Thing at(int n) { x = n; return this; } public String toString() { return x + " " + y; } } | new Thing().at(3)
            """)
    void harmlessChangeGivesTheRightValue(String before, String after, String value) throws Exception {
        ReplicationTable<?> table = table(before, after + sample(value), FIELD);
        Codec<?> codec = (Codec<?>) table.properties().get(0).type();
        Encoder out = new Encoder(null, 32, 100);

        codec.writeObject(out, sampleOf(table));

        assertThat(codec.read(new Decoder(out.toBits(), null, 32, false)))
                .hasToString(sampleOf(table).toString());
    }

    @Test
    void newMemberOfASealedInterfaceCannotBeSent() throws Exception {
        String before = "sealed interface Thing {} record B() implements Thing {}";
        ReplicationTable<?> table = table(before, before + "record A() implements Thing {}" + sample("new A()"), FIELD);
        Codec<?> codec = (Codec<?>) table.properties().get(0).type();

        assertThatThrownBy(() -> codec.writeObject(new Encoder(null, 32, 100), sampleOf(table)))
                .hasMessageContainingAll("game.Data$A", "rebuild");
    }

    @Test
    void staticFieldOfAClassThatThisSideLacksDoesNoHarm() throws Exception {
        Path graphics = compile("class Texture {}").jarIn(directory);
        Outcome library = new Javac()
                .against(graphics)
                .run("public class Data { static class Thing { static Texture icon; int x; } }");

        Outcome game = new Javac()
                .against(graphics)
                .against(library.jarIn(directory))
                .run("@NetClass class Door extends Actor {" + FIELD + "}");

        assertThat(game.fieldTypes(library)).containsExactly("game.Data.Thing(int x)");
    }

    /** An obfuscator renames the codec, and calls the components of {@code Edge(int b, int a)} a and b. */
    @Test
    void namesThatAnObfuscatorHandsOutAreNotTakenForASwap() throws Exception {
        String data = "public class Data { record Thing(int b, int a) {} }";
        String door = "@NetClass class Door extends Actor {" + FIELD + "}";
        String table = compile(data, door).source("game.Door_Replication");
        String renamed = table.substring(table.indexOf("package game;")).replace("ThingCodec", "c");

        Outcome game = new Javac().withoutProcessor().run(data.replace("int b, int a", "int a, int b"), door, renamed);

        assertThat(game.fieldTypes()).containsExactly("game.Data.Thing(int b, int a)");
    }

    private static String sample(String value) {
        return " public static Object sample() { return " + value + "; }";
    }

    private static Object sampleOf(ReplicationTable<?> table) throws ReflectiveOperationException {
        return table.getClass()
                .getClassLoader()
                .loadClass("game.Data")
                .getMethod("sample")
                .invoke(null);
    }

    private ReplicationTable<?> table(String before, String after, String members)
            throws IOException, ReflectiveOperationException {
        return new Javac()
                .against(compile("public class Data {" + before + "}").jarIn(directory))
                .run("@NetClass abstract class Door extends Actor {" + members + "}")
                .table("game.Door_Replication", compile("public class Data {" + after + "}"));
    }
}
