package dev.onrep.wire;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns an encoded value into a tree of plain objects that names each part, as JSON would. {@link ValuePlacer} turns one back. It runs
 * no game code, so any thread may call it. Saves and replays use it; games do not.
 *
 * <ul>
 *   <li>A boolean is a {@code Boolean}, a whole number or char a {@code Long}, and a real number a {@code Float} or {@code Double}.
 *   <li>A string, a UUID and an enum constant are each a {@code String}.
 *   <li>A byte array is a {@code byte[]}. Any other array, a list and a set are each a {@code List}.
 *   <li>A record or plain class is a {@code Map} of its members, in their order.
 *   <li>A value of a type with subtypes is a {@code Map} whose one key is the subtype's name.
 *   <li>A map is a {@code Map} if each key is a well-formed string, a UUID or a constant, and otherwise a {@code List} of pairs.
 *   <li>What a game's codec wrote is a {@code Map} of {@code bits}, their number, and {@code base64}, a {@code byte[]}.
 *   <li>A box or an adapted type is the value inside it, and a reference is whatever the caller names it.
 * </ul>
 */
public final class ValueTree {
    static final String BIT_COUNT = "bits";
    static final String BYTES = "base64";

    private final BitReader in;
    private final LongFunction<@Nullable Object> nameOfId;
    private final boolean isForJson;

    /** How many references have had no name, which tells whether a key holds any. */
    private int unnamed;

    private ValueTree(BitReader in, LongFunction<@Nullable Object> nameOfId, boolean isForJson) {
        this.in = in;
        this.nameOfId = nameOfId;
        this.isForJson = isForJson;
    }

    /**
     * {@return the next value, as a field would hold it} A reference whose name is null is null, and a set's element or a map's entry
     * with one in its key is left out. The id 0 names nothing, and is not asked about.
     */
    public static @Nullable Object read(WireType type, BitReader in, LongFunction<@Nullable Object> nameOfId) {
        return new ValueTree(in, nameOfId, false).value(type, 0);
    }

    /**
     * {@return the next value as {@link #read} does, but with bytes in base64} A byte array is a {@code Map} whose one key is
     * {@code base64}, since a bare string could not be told from text once the field's type has changed.
     */
    public static @Nullable Object readForJson(WireType type, BitReader in, LongFunction<@Nullable Object> nameOfId) {
        return new ValueTree(in, nameOfId, true).value(type, 0);
    }

    private @Nullable Object value(WireType type, int depth) {
        if (type instanceof ScalarCodec scalar) {
            return scalar(scalar);
        }
        return in.readBoolean() ? present(type, depth) : null;
    }

    private Object scalar(ScalarCodec codec) {
        long raw = codec.unpackRaw(codec.readPacked(in));
        if (codec instanceof RealCodec) {
            return codec.isWide() ? (Object) Double.longBitsToDouble(raw) : (Object) Float.intBitsToFloat((int) raw);
        }
        return codec instanceof BooleanCodec ? (Object) (raw != 0) : (Object) raw;
    }

    private @Nullable Object present(WireType outer, int depth) {
        WireType type = outer.innermost();
        TypeShape shape = type.knownShape();
        if (type instanceof ScalarCodec scalar) {
            return scalar(scalar);
        } else if (shape instanceof TypeShape.Text) {
            return type instanceof ExactStringCodec ? ExactStringCodec.readChars(in) : in.readString();
        } else if (shape instanceof TypeShape.Struct struct) {
            return members(struct.members(), WireType.deeper(depth));
        } else if (shape instanceof TypeShape.Enumeration enumeration) {
            List<String> constants = enumeration.constants();
            return constants.get(Choices.readAmong(in, constants.size()));
        } else if (type instanceof ReferenceCodec<?> reference) {
            long id = reference.readId(in);
            Object name = id == 0 ? null : nameOfId.apply(id);
            unnamed += name == null ? 1 : 0;
            return name;
        } else if (shape instanceof TypeShape.ListOf list) {
            return elements(list.element(), false, WireType.deeper(depth));
        } else if (shape instanceof TypeShape.SetOf set) {
            return elements(set.element(), true, WireType.deeper(depth));
        } else if (shape instanceof TypeShape.ArrayOf array) {
            return array.element().knownShape() instanceof TypeShape.Whole whole
                            && whole.primitive() == TypeShape.Whole.Primitive.BYTE
                    ? bytes((ScalarCodec) array.element())
                    : elements(array.element(), false, WireType.deeper(depth));
        } else if (shape instanceof TypeShape.MapOf map) {
            return entries(map, WireType.deeper(depth));
        } else if (shape instanceof TypeShape.OneOf oneOf) {
            return subtype(oneOf.subtypes(), depth);
        } else if (shape instanceof TypeShape.Uuid) {
            return Uuids.of(in.readBits(Long.SIZE), in.readBits(Long.SIZE)).toString();
        }
        return customBits();
    }

    private Object members(List<TypeShape.Member> members, int depth) {
        Map<String, @Nullable Object> tree = new LinkedHashMap<>(members.size() * 4 / 3 + 1);
        for (int i = 0; i < members.size(); i++) {
            tree.put(members.get(i).name(), value(members.get(i).type(), depth));
        }
        return tree;
    }

    private @Nullable Object subtype(List<TypeShape.Member> subtypes, int depth) {
        TypeShape.Member subtype = subtypes.get(Choices.readAmong(in, subtypes.size()));
        Object value = present(subtype.type(), depth);
        return value == null ? null : Map.of(subtype.name(), value);
    }

    private Object bytes(ScalarCodec element) {
        byte[] bytes = new byte[in.readCount(element.width())];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) element.readPacked(in);
        }
        return isForJson ? Map.of(BYTES, Base64.getEncoder().encodeToString(bytes)) : bytes;
    }

    private Object elements(WireType element, boolean areKeys, int depth) {
        List<@Nullable Object> tree = new ArrayList<>();
        for (int left = in.readCount(1); left > 0; left--) {
            int before = unnamed;
            Object value = value(element, depth);
            if (!areKeys || unnamed == before) {
                tree.add(value);
            }
        }
        return tree;
    }

    private Object entries(TypeShape.MapOf map, int depth) {
        TypeShape keys = map.key().innermost().knownShape();
        boolean byName = keys instanceof TypeShape.Text
                || keys instanceof TypeShape.Enumeration
                || keys instanceof TypeShape.Uuid;
        List<List<@Nullable Object>> pairs = new ArrayList<>();
        for (int left = in.readCount(1); left > 0; left--) {
            int before = unnamed;
            Object key = value(map.key(), depth);
            if (unnamed == before) {
                byName &= key instanceof String name && isWellFormed(name);
                pairs.add(Arrays.asList(key, value(map.value(), depth)));
            } else {
                map.value().skip(in, depth);
            }
        }
        if (!byName) {
            return pairs;
        }
        Map<String, @Nullable Object> tree = new LinkedHashMap<>();
        pairs.forEach(pair -> tree.put(String.valueOf(pair.get(0)), pair.get(1)));
        return tree;
    }

    /** JSON parsers take half a surrogate pair in a value, but not in a name. */
    private static boolean isWellFormed(String text) {
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            if (Character.getType(text.codePointAt(i)) == Character.SURROGATE) {
                return false;
            }
        }
        return true;
    }

    private Object customBits() {
        int count = in.readCount(1);
        BitWriter bits = new BitWriter(count);
        bits.append(in.readSlice(count));
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put(BIT_COUNT, (long) count);
        tree.put(BYTES, isForJson ? Base64.getEncoder().encodeToString(bits.toBytes()) : bits.toBytes());
        return tree;
    }
}
