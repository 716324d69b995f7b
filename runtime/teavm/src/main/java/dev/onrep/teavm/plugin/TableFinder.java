package dev.onrep.teavm.plugin;

import dev.onrep.internal.platform.Reflection;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Lists the classes on the class path that have a generated table. The server may name any of them, whether the client's code mentions it or not. */
final class TableFinder {
    private static final String SUFFIX = ".class";

    private TableFinder() {}

    static List<String> find(ClassLoader loader) {
        Set<String> names = new HashSet<>();
        try {
            for (Path entry : classPath(loader)) {
                filesIn(entry).stream()
                        .filter(name -> name.endsWith(SUFFIX))
                        .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
                        .forEach(names::add);
            }
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("Cannot search the class path for OnRep's tables: " + e, e);
        }
        return names.stream()
                .filter(name -> names.contains(Reflection.tableName(name)))
                .sorted()
                .toList();
    }

    private static List<Path> classPath(ClassLoader loader) throws URISyntaxException {
        List<Path> entries = new ArrayList<>();
        for (ClassLoader each = loader; each != null; each = each.getParent()) {
            if (each instanceof URLClassLoader listing) {
                for (URL url : listing.getURLs()) {
                    entries.add(Path.of(url.toURI()));
                }
            } else if (each == ClassLoader.getSystemClassLoader()) {
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                        .filter(entry -> !entry.isEmpty())
                        .map(Path::of)
                        .forEach(entries::add);
            }
        }
        return entries;
    }

    private static List<String> filesIn(Path entry) throws IOException {
        if (Files.isDirectory(entry)) {
            try (Stream<Path> files = Files.walk(entry)) {
                return files.map(file -> entry.relativize(file).toString().replace(File.separatorChar, '/'))
                        .toList();
            }
        } else if (!Files.exists(entry) || !entry.toString().endsWith(".jar")) {
            return List.of();
        }
        try (ZipFile jar = new ZipFile(entry.toFile())) {
            return jar.stream().map(ZipEntry::getName).toList();
        }
    }
}
