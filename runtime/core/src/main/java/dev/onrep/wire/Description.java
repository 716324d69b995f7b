package dev.onrep.wire;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text that peers compare to learn that they encode a type alike. */
public final class Description {
    private final StringBuilder text = new StringBuilder();
    private final List<WireType> structs = new ArrayList<>();

    /** If set, members are only listed here. */
    private @Nullable List<WireType> memberTypes;

    boolean mentionsQuantization;

    Description() {}

    static List<WireType> memberTypesOf(StructCodec<?> struct) {
        Description listing = new Description();
        listing.memberTypes = new ArrayList<>();
        struct.describeMembers(listing);
        return List.copyOf(listing.memberTypes);
    }

    /** Adds the next member of a record or class. */
    public void member(String name, WireType type) {
        if (memberTypes != null) {
            memberTypes.add(type);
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
        return maxLength == Codecs.UNBOUNDED ? this : add(" of at most " + maxLength);
    }

    /** A type is spelled out once, which also ends the description of one that contains itself. */
    boolean isFirstMention(WireType struct) {
        return !structs.contains(struct) && structs.add(struct);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
