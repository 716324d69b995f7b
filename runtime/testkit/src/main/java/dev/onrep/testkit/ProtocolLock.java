package dev.onrep.testkit;

import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.internal.probe.ProtocolListing;
import dev.onrep.internal.probe.WorldProbe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps a file that lists what each of a game's protocols has, and fails a test when one of them changes. Call it from one test, and check
 * the file in. A patch that would turn older builds away then fails before it ships.
 */
public final class ProtocolLock {
    private static final String HEADER =
            "# What each protocol of the game has. Delete a protocol's section when you retire it.\n";
    private static final Pattern SECTION = Pattern.compile("protocol\\s+([1-9]\\d{0,8})");

    private ProtocolLock() {}

    /**
     * Checks every protocol in a file against the classes of a package and of those below it, and then adds {@code protocol} if the file
     * lacks it. Each actor's constructor runs once, in a world without services, to learn its components. If it throws there, that
     * actor's members are locked, but not which components it is built with.
     *
     * @param levels the levels whose placed actors are locked too. Each is checked in the protocols that were written with it, so a patch
     *     may add a level.
     * @throws AssertionError if a protocol has changed, with the marks or the lines that would mend it. The file is then left as it is.
     */
    public static void verify(Path file, int protocol, String packageName, Level... levels) {
        if (protocol < 1) {
            throw new IllegalArgumentException("The protocol is " + protocol + ", but protocols count from 1.");
        }
        try {
            ProtocolListing game = listingOf(packageName);
            String text = Files.exists(file) ? Files.readString(file) : HEADER;
            SortedMap<Integer, Set<String>> locked = parse(text, file);
            locked.forEach((number, lines) -> {
                Set<String> now =
                        game.lines(number, byName(levels, name -> lines.contains(ProtocolListing.lineOf(name))));
                if (!now.equals(lines)) {
                    throw new AssertionError(describeChange(file, number, Math.max(protocol, number + 1), lines, now));
                }
            });
            if (!locked.containsKey(protocol)) {
                Files.createDirectories(file.toAbsolutePath().getParent());
                Files.writeString(
                        file,
                        text + "\nprotocol " + protocol + "\n"
                                + game.lines(protocol, byName(levels, name -> true)).stream()
                                        .map(line -> "  " + line + "\n")
                                        .collect(Collectors.joining()));
                // A lock that is written anew in each run guards nothing, and only this line shows that.
                System.getLogger("dev.onrep")
                        .log(
                                System.Logger.Level.WARNING,
                                "Protocol " + protocol + " has been written to " + file.toAbsolutePath()
                                        + ". Check that file in.");
            }
        } catch (CharacterCodingException e) {
            throw new UncheckedIOException(file + " is not UTF-8. Save it in that encoding.", e);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot use the protocol lock " + file + ": " + e, e);
        }
    }

    private static Map<String, Level> byName(Level[] levels, Predicate<String> wanted) {
        return Stream.of(levels)
                .filter(level -> wanted.test(level.getName()))
                .collect(Collectors.toMap(Level::getName, level -> level));
    }

    private static ProtocolListing listingOf(String packageName) throws IOException {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        try (NetWorld scratch =
                NetWorld.builder().level(Level.builder("lock").build()).standalone()) {
            ProtocolListing game =
                    new ProtocolListing(WorldProbe.of(scratch), CompiledClasses.in(packageName, loader), loader);
            if (game.isEmpty()) {
                throw new IllegalArgumentException(
                        "There is no @NetClass in the package " + packageName + " or below it.");
            }
            return game;
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IllegalStateException("Cannot read the classes of " + packageName + ": " + e, e);
        }
    }

    private static SortedMap<Integer, Set<String>> parse(String text, Path file) {
        SortedMap<Integer, Set<String>> sections = new TreeMap<>();
        Set<String> section = null;
        for (String line : text.replace("\uFEFF", "").lines().map(String::strip).toList()) {
            Matcher start = SECTION.matcher(line);
            if (start.matches()) {
                section = sections.computeIfAbsent(Integer.valueOf(start.group(1)), number -> new TreeSet<>());
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                if (section == null || !line.contains(": ")) {
                    throw new AssertionError(
                            file + " has a line that is neither \"protocol N\" nor a member below one: " + line);
                }
                section.add(line);
            }
        }
        return sections;
    }

    private static String describeChange(Path file, int changed, int next, Set<String> locked, Set<String> now) {
        Map<String, String> gone = onlyIn(locked, now);
        Map<String, String> added = onlyIn(now, locked);
        StringBuilder text = new StringBuilder(
                "Protocol " + changed + " has changed, so a build that speaks it would not play with this one.");
        added.forEach((name, line) -> {
            String owner = ownerOf(name);
            if (ProtocolListing.isOfLevel(name)) {
                text.append("\n  " + name
                        + (gone.containsKey(name)
                                ? " has another class, or follows another actor. Undo that."
                                : " is newly placed. Spawn it in startPlay instead, or give it a class with @Since("
                                        + next + ")."));
            } else if (gone.containsKey(name)) {
                text.append("\n  " + name + " has changed. Undo that, or mark what it has gained with @Since(" + next
                        + ").");
            } else if (!added.containsKey(owner) || gone.containsKey(owner)) {
                text.append("\n  " + name + " is new. Add @Since(" + next + ") to it.");
            }
        });
        gone.keySet().stream()
                .filter(name -> !added.containsKey(name))
                .forEach(name -> text.append("\n  " + name + " is gone. Put it back."
                        + (mayBeRenamed(name, added.keySet().stream().filter(other -> !gone.containsKey(other)))
                                ? " If it was renamed, keep the old name until protocol " + changed
                                        + " is retired: @Formerly covers saves and replays, but not older builds."
                                : "")));
        text.append("\nIf protocol " + changed + " is retired, delete its section of " + file
                + ". If it has not been released, change that section:");
        gone.values().forEach(line -> text.append("\n  remove  " + line));
        added.values().forEach(line -> text.append("\n  add     " + line));
        return text.toString();
    }

    private static boolean mayBeRenamed(String gone, Stream<String> newNames) {
        return !ProtocolListing.isOfLevel(gone)
                && newNames.anyMatch(name -> ownerOf(name).equals(ownerOf(gone)));
    }

    private static String ownerOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    /** Returns the lines that only the first set has, by the name that each begins with. */
    private static Map<String, String> onlyIn(Set<String> lines, Set<String> others) {
        Map<String, String> byName = new TreeMap<>();
        lines.stream()
                .filter(line -> !others.contains(line))
                .forEach(line -> byName.put(line.substring(0, line.indexOf(": ")), line));
        return byName;
    }
}
