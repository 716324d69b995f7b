package dev.onrep.builds;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A Markdown page of the manual. */
record Page(Path file, String text) {
    private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```$");
    private static final Pattern PACKAGE = Pattern.compile("^package ([\\w.]+);");
    private static final Pattern TYPE = Pattern.compile("(?m)^(?:\\w+ )*class (\\w+)");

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
            String name = first(PACKAGE, source).replace('.', '/') + "/" + first(TYPE, source) + ".java";
            Path target = project.folder()
                    .resolve(first(Pattern.compile("`(src/\\w+/java/" + Pattern.quote(name) + ")`"), text));
            Files.createDirectories(target.getParent());
            Files.writeString(target, source);
        }
    }

    private static String first(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + pattern + " in:\n" + text))
                .group(1);
    }
}
