package dev.onrep.samples.flags;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The flags that were given. A value follows its flag after a space or an equals sign, and of a repeated flag the last counts.
 * Whatever is wrong is an {@link IllegalArgumentException} that names the flag.
 */
public final class CommandLine {
    private static final String HELP = "--help";

    private final Map<String, String> given = new LinkedHashMap<>();

    /**
     * Reads the words. If one is {@code --help}, that is all that is given.
     *
     * @param switches the flags that take no value
     * @param valued the flags that take one
     */
    public CommandLine(List<String> words, Collection<String> switches, Collection<String> valued) {
        if (words.contains(HELP)) {
            given.put(HELP, "");
            return;
        }
        for (Queue<String> left = new ArrayDeque<>(words); !left.isEmpty(); ) {
            String[] word = left.remove().split("=", 2);
            String flag = word[0];
            if (!switches.contains(flag) && !valued.contains(flag)) {
                throw new IllegalArgumentException("There is no flag " + plain(flag) + ". --help lists them.");
            } else if (switches.contains(flag)) {
                if (word.length == 2) {
                    throw new IllegalArgumentException(flag + " takes no value.");
                }
                given.put(flag, "");
            } else if (word.length == 2) {
                given.put(flag, word[1]);
            } else {
                String next = left.isEmpty() ? flag : left.element().split("=", 2)[0];
                if (switches.contains(next) || valued.contains(next)) {
                    throw new IllegalArgumentException(flag + " needs a value.");
                }
                given.put(flag, left.remove());
            }
        }
    }

    /** {@return each flag once, in the order given} */
    public List<String> flags() {
        return List.copyOf(given.keySet());
    }

    /** {@return whether the flag was given} */
    public boolean has(String flag) {
        return given.containsKey(flag);
    }

    /** {@return the flag's value, or {@code otherwise} if it was not given} */
    public String text(String flag, String otherwise) {
        return given.getOrDefault(flag, otherwise);
    }

    /** {@return the flag's value as a whole number, which may end in its unit, as {@code 150ms} or {@code 5%} do} */
    public int number(String flag, String otherwise, String unit, int least, int most) {
        String text = text(flag, otherwise);
        Matcher digits =
                Pattern.compile("([0-9]{1,9})(" + Pattern.quote(unit) + ")?").matcher(text.strip());
        int number = digits.matches() ? Integer.parseInt(digits.group(1)) : -1;
        if (number < least || number > most) {
            throw new IllegalArgumentException(
                    flag + " is " + plain(text) + ", but must be a whole number from " + least + " to " + most + ".");
        }
        return number;
    }

    private static String plain(String typed) {
        return typed.isEmpty() ? "\"\"" : typed.replaceAll("[\\p{Cc}\\p{Cf}]", "?");
    }
}
