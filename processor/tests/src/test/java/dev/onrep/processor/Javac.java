package dev.onrep.processor;

import com.google.testing.compile.Compiler;
import com.google.testing.compile.JavaFileObjects;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.JavaFileObject;

/** Compiles sources as a strict user would, with the processor. */
final class Javac {
    private static final Pattern PACKAGE = Pattern.compile("^package ([\\w.]+);");
    private static final Pattern FIRST_TYPE = Pattern.compile("(?:class|interface|record|enum) ([\\w$]+)");
    static final String IMPORTS =
            "import dev.onrep.Actor; import dev.onrep.annotations.*; import dev.onrep.codec.*; import java.time.Instant; import java.util.*;\n";

    private final List<File> classPath = new ArrayList<>();
    private final List<Processor> processors = new ArrayList<>(List.of(new ReplicationProcessor()));
    private String lint = "-Xlint:all";

    Javac() {
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(File::new)
                .filter(File::exists)
                .forEach(classPath::add);
    }

    static Outcome compile(String... sources) {
        return new Javac().run(sources);
    }

    /** Compiles an abstract {@code @NetClass} named {@code game.Door} with these members. */
    static Outcome compileDoor(String members) {
        return compile("@NetClass abstract class Door extends Actor {\n" + members + "\n}");
    }

    Javac against(Path jar) {
        classPath.add(jar.toFile());
        return this;
    }

    Javac after(Processor other) {
        processors.add(0, other);
        return this;
    }

    Javac withoutProcessor() {
        processors.clear();
        return this;
    }

    /** For sources with annotations that are not ours to claim. */
    Javac allowingUnclaimedAnnotations() {
        lint = "-Xlint:all,-processing";
        return this;
    }

    /** Each source is named after its first type, is in package {@code game} unless it says, and has OnRep imported. */
    Outcome run(String... sources) {
        return new Outcome(Compiler.javac()
                .withProcessors(processors)
                .withClasspath(classPath)
                .withOptions(lint, "-Xlint:-path", "-Werror")
                .compile(Stream.of(sources).map(Javac::file).toList()));
    }

    private static JavaFileObject file(String source) {
        if (source.endsWith("package game;")) {
            return JavaFileObjects.forSourceString("game.package-info", source);
        }
        Matcher declared = PACKAGE.matcher(source);
        String packageName = declared.find() ? declared.group(1) : "game";
        String type =
                FIRST_TYPE.matcher(source).results().findFirst().orElseThrow().group(1);
        return JavaFileObjects.forSourceString(
                packageName + "." + type, "package " + packageName + ";\n" + IMPORTS + declared.replaceFirst(""));
    }
}
