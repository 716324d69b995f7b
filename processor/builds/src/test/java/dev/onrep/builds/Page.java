package dev.onrep.builds;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A Markdown page of the manual. */
record Page(Path file, String text) {
    private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```$");
    private static final Pattern PACKAGE = Pattern.compile("^package ([\\w.]+);");
    private static final Pattern TYPE = Pattern.compile("(?m)^(?:\\w+ )*(?:class|record|enum|interface) (\\w+)");

    static Page of(Path file) {
        try {
            return new Page(file, Files.readString(file).replace("\r\n", "\n"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<String> blocks(String language) {
        return FENCE.matcher(text)
                .results()
                .filter(block -> block.group(1).equals(language))
                .map(block -> block.group(2))
                .toList();
    }

    String prose() {
        return FENCE.matcher(text).replaceAll("");
    }

    /** Saves the page's POM, and each class at the path that the page gives for it. */
    void saveFilesIn(Project project) throws IOException {
        Files.writeString(project.folder().resolve("pom.xml"), blocks("xml").get(0));
        for (String source : blocks("java")) {
            String name = fileNameOf(source);
            Path target = project.folder()
                    .resolve(first(Pattern.compile("`(src/\\w+/java/" + Pattern.quote(name) + ")`"), text));
            Files.createDirectories(target.getParent());
            Files.writeString(target, source);
        }
    }

    /** Saves each block of Java that names a package, under the name of its first type, and returns the files. */
    List<Path> saveClassesIn(Path folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String source : blocks("java")) {
            if (PACKAGE.matcher(source).find()) {
                Path file = folder.resolve(fileNameOf(source));
                Files.createDirectories(file.getParent());
                files.add(Files.writeString(file, source));
            }
        }
        return files;
    }

    private static String fileNameOf(String source) {
        return first(PACKAGE, source).replace('.', '/') + "/" + first(TYPE, source) + ".java";
    }

    private static String first(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + pattern + " in:\n" + text))
                .group(1);
    }
}
