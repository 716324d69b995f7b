package dev.onrep.wire;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The text that peers compare to learn that they encode a type alike. A generated {@link StructCodec} lists its members
 * in it. Games do not use it.
 */
public final class Description {
    private final StringBuilder text = new StringBuilder();
    final List<Codec<?>> structs = new ArrayList<>();

    /** If set, members are only listed here. */
    @Nullable
    Map<String, WireType> members;

    boolean mentionsQuantization;

    Description() {}

    /** Adds the next member of a record or class. */
    public void member(String name, WireType type) {
        if (members != null) {
            members.put(name, type);
            return;
        }
        if (text.charAt(text.length() - 1) != '(') {
            text.append(", ");
        }
        add(type).add(" ").add(name);
    }

    Description add(String words) {
        text.append(words);
        return this;
    }

    Description add(WireType type) {
        type.describe(this);
        return this;
    }

    Description addMaxLength(int maxLength) {
        return maxLength == Integer.MAX_VALUE ? this : add(" of at most " + maxLength);
    }

    boolean isEmpty() {
        return text.length() == 0;
    }

    /** A type is spelled out once, which also ends the description of one that contains itself. */
    boolean isFirstMention(Codec<?> struct) {
        return !structs.contains(struct) && structs.add(struct);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
