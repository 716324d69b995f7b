package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdapterErrorsTest {
    private static final String DATES = """
            @ToNet public static long to(Date date) { return 0; }
            @FromNet public static Date from(long time) { return null; }""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @ToNet long f(Locale l) { return 0; } | Make it static
            @ToNet private static long f(Locale l) { return 0; } | not private
            @ToNet static void f(Locale l) {} | wrong shape
            @ToNet static long f(int i) { return 0; } | wrong shape
            @ToNet static long f(Locale l) throws Exception { return 0; } | checked exception
            @ToNet static String f(Locale l) { return ""; } | Add one that takes String and returns Locale
            @ToNet static int f(Date d) { return 0; } | second for its type
            @FromNet static void f(long time) {} | wrong shape
            @FromNet static Date f(int time) { return null; } | no @ToNet method
            @FromNet static Date f(long time) { return null; } | no @ToNet method
            """)
    void illFormedMethodIsRefused(String method, String words) {
        compile("class Types {" + DATES + method + "}").failsWith("f(", "InvalidAdapter", words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            final Date thing = null; | FinalField | give Types a @FromNet method that takes the object to fill
            Locale thing; | AdapterOnlyFills | thing needs a new Locale
            final List<Locale> thing = null; | AdapterOnlyFills | thing[] needs a new Locale
            Random thing; | EndlessAdapter | thing reaches Random
            Currency thing; | UnsupportedType | thing has type Thread
            @MaxLength(2) Date thing; | NoLength | Date is not sent as
            Set<Timer> thing; | InvalidKey | Timer has no equals and hashCode
            TreeSet<String> thing; | UnsupportedContainer | TreeSet<String>
            """)
    void useThatCannotWorkIsRefused(String field, String tag, String words) {
        withAdapters("@Replicated " + field).failsWith("thing", tag, words);
    }

    @Test
    void typeThatIsOnlyFilledHasNoPreviousValue() {
        withAdapters("@ReplicatedUsing(\"f\") final Locale thing = null; void f(Locale previous) {}")
                .failsWith("thing", "AdapterOnlyFills", "The previous value of thing");
    }

    @Test
    void adaptedTypeIsDescribedAsItsNetType() throws ReflectiveOperationException {
        Outcome outcome = withAdapters("@Replicated Set<Date> a; @Replicated TreeSet<? extends Integer> b;");

        assertThat(outcome.fieldTypes()).containsExactly("Set<boxed long>", "List<boxed int>");
    }

    @Test
    void classWithoutAdaptersIsRefused() {
        compile("@NetClass @NetAdapters(String.class) class Door extends Actor { @Replicated int i; }")
                .failsWith("class Door", "NoAdapters", "names String");
    }

    @Test
    void adapterMustBeInReach() {
        compile(
                        "package lib; public class Types {" + DATES.replace("public", "") + "}",
                        "@NetClass @NetAdapters(lib.Types.class) class Door extends Actor { @Replicated Date thing; }")
                .failsWith("thing", "InaccessibleType", "lib.Types.to(Date)");
    }

    @Test
    void packageNamesItsAdaptersOnce() throws ReflectiveOperationException {
        Outcome outcome = compile(
                "@dev.onrep.annotations.NetAdapters(Types.class) package game;",
                "class Types {" + DATES + "}",
                "@NetClass class Door extends Actor { @Replicated Date date; }");

        assertThat(outcome.fieldTypes()).containsExactly("boxed long");
    }

    @Test
    void parentsAndDataTypesInAJarBringTheirAdapters(@TempDir Path directory) throws IOException {
        Path jar = compile(
                        "package lib; public class Types {" + DATES + "}",
                        "package lib; @NetAdapters(Types.class) public record Stamp(Date date) {}",
                        "package lib; @NetClass @NetAdapters(Types.class) public class Wall extends Actor {}")
                .jarIn(directory);

        new Javac()
                .against(jar)
                .run(
                        "@NetClass class Door extends lib.Wall { @Replicated Date date; }",
                        "@NetClass class Sign extends Actor { @Replicated lib.Stamp stamp; }")
                .succeeds();
    }

    private static Outcome withAdapters(String members) {
        return compile(
                "class Types {" + DATES + """
                @ToNet static String to(Locale l) { return ""; }
                @FromNet static void fill(String s, Locale l) {}
                @ToNet static List<Random> to(Random r) { return null; }
                @FromNet static Random random(List<Random> l) { return null; }
                @ToNet static Thread to(Currency c) { return null; }
                @FromNet static Currency currency(Thread t) { return null; }
                @ToNet static int to(Timer t) { return 0; }
                @FromNet static Timer timer(int i) { return null; }
                @ToNet static <N extends Number> List<N> to(TreeSet<N> s) { return null; }
                @FromNet static <N extends Number> TreeSet<N> sorted(List<N> l) { return null; }
                }""",
                "@NetClass @NetAdapters(Types.class) class Door extends Actor {" + members + "}");
    }
}
