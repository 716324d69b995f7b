package dev.onrep.samples.arena;

import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The flags that were given. Whatever is wrong with them is an {@link IllegalArgumentException} that names the flag. */
final class Arguments {
    private final Map<Flag, String> given = new EnumMap<>(Flag.class);

    Arguments(List<String> words) {
        for (Queue<String> left = new ArrayDeque<>(words); !left.isEmpty(); ) {
            String[] word = left.remove().split("=", 2);
            Flag flag = Stream.of(Flag.values())
                    .filter(known -> known.toString().equals(word[0]))
                    .findAny()
                    .orElseThrow(
                            () -> new IllegalArgumentException("There is no flag " + word[0] + ". --help lists them."));
            String value = flag.placeholder.isEmpty() ? "" : word.length == 2 ? word[1] : left.poll();
            if (value == null) {
                throw new IllegalArgumentException(flag + " needs a value: " + flag.placeholder + ".");
            }
            given.put(flag, value);
        }
        if (Stream.of(Flag.LISTEN, Flag.CONNECT, Flag.DEDICATED)
                        .filter(this::has)
                        .count()
                > 1) {
            throw new IllegalArgumentException("Give at most one of --listen, --connect and --dedicated.");
        }
        if (has(Flag.AGONES) && !has(Flag.DEDICATED)) {
            throw new IllegalArgumentException("--agones needs --dedicated.");
        }
    }

    boolean has(Flag flag) {
        return given.containsKey(flag);
    }

    String text(Flag flag) {
        return given.getOrDefault(flag, flag.otherwise);
    }

    /** A unit after the number, as in {@code 150ms} or {@code 5%}, is allowed where it is the flag's own. */
    int number(Flag flag, String unit, int least, int most) {
        Matcher digits = Pattern.compile("([0-9]{1,9})(" + unit + ")?").matcher(text(flag));
        int number = digits.matches() ? Integer.parseInt(digits.group(1)) : -1;
        if (number < least || number > most) {
            throw new IllegalArgumentException(
                    flag + " is " + text(flag) + ", but must be a whole number from " + least + " to " + most + ".");
        }
        return number;
    }
}
