package dev.onrep.wire;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The walk of a {@link ValuePlacer} through one stored value. Each method that returns false has found no place for its value, and has
 * told the rules unless the value was discarded.
 */
final class Placement {
    private static final String MIGRATE = "rewrite it in a saves.migration(...).";

    private final ValuePlacer names;
    private final ValuePlacer.Rules rules;
    private final Encoder out;

    /** How many values have had no place or named nothing, which tells whether a key holds any. */
    private int lost;

    Placement(ValuePlacer names, ValuePlacer.Rules rules, Encoder out) {
        this.names = names;
        this.rules = rules;
        this.out = out;
    }

    /** Writes a value, or else zero or null. */
    void write(WireType type, @Nullable Object tree, TreePath path) {
        if (!tryWrite(type, tree, path)) {
            writeNeutral(type, path);
        }
    }

    /** Writes nothing if it returns false. */
    private boolean tryWrite(WireType type, @Nullable Object tree, TreePath path) {
        int start = out.length();
        boolean placed;
        if (!(type instanceof Codec<?> codec)) {
            placed = StoredScalars.write((ScalarCodec) type, tree, out) || misfit(type, tree, path);
        } else if (tree == null) {
            out.writeBoolean(false);
            placed = !codec.isRequired() || misfit(type, null, path);
        } else {
            int before = lost;
            out.writeBoolean(true);
            placed = writePresent(type, tree, path);
            if (placed && lost != before && !codec.isRequired() && type.innermost() instanceof ReferenceCodec) {
                out.truncate(start);
                out.writeBoolean(false);
            }
        }
        if (!placed) {
            out.truncate(start);
            lost++;
        }
        return placed;
    }

    private void writeNeutral(WireType type, TreePath path) {
        if (type instanceof ScalarCodec scalar) {
            scalar.writePacked(out, scalar.packRaw(out, 0));
        } else if (!((Codec<?>) type).isRequired()) {
            out.writeBoolean(false);
        } else if (type.innermost() instanceof CollectionCodec) {
            out.writeBoolean(true);
            out.writeVar(0);
        } else {
            throw new IllegalArgumentException(path + " has no stored value that fits, and may not be null");
        }
    }

    private boolean writePresent(WireType outer, Object tree, TreePath path) {
        WireType type = outer.innermost();
        TypeShape shape = type.knownShape();
        if (type instanceof ScalarCodec scalar) {
            return StoredScalars.write(scalar, tree, out) || misfit(type, tree, path);
        } else if (shape instanceof TypeShape.Text && tree instanceof String) {
            return writeLeaf(type, tree);
        } else if (shape instanceof TypeShape.Struct struct && tree instanceof Map<?, ?> members) {
            return writeStruct(type, struct, members, path);
        } else if (shape instanceof TypeShape.Enumeration enumeration && tree instanceof String name) {
            return writeConstant(type, enumeration, name, path);
        } else if (type instanceof ReferenceCodec<?> reference) {
            long id = rules.idOf(tree, ((TypeShape.Reference) shape).target());
            lost += id == 0 ? 1 : 0;
            reference.writeId(out, id);
            return true;
        } else if (type instanceof CollectionCodec<?> collection) {
            out.enter();
            boolean placed = writeCollection(collection, tree, path);
            out.leave();
            return placed;
        } else if (shape instanceof TypeShape.OneOf oneOf && tree instanceof Map<?, ?> named) {
            return writeSubtype(type, oneOf.subtypes(), named, path);
        } else if (shape instanceof TypeShape.Uuid) {
            UUID uuid = StoredScalars.uuidOf(tree);
            return uuid != null ? writeLeaf(type, uuid) : misfit(type, tree, path);
        } else if (shape instanceof TypeShape.Custom && tree instanceof Map<?, ?> bits) {
            return writeCustom(bits) || misfit(type, tree, path);
        }
        return misfit(type, tree, path);
    }

    @SuppressWarnings("unchecked") // The caller has checked the value against the type's shape.
    private boolean writeLeaf(WireType type, Object value) {
        ((Codec<Object>) type).writePresent(out, value);
        return true;
    }

    private boolean writeCustom(Map<?, ?> tree) {
        Long count = StoredScalars.wholeOf(tree.get(ValueTree.BIT_COUNT));
        byte[] bytes = StoredScalars.bytesOf(tree.get(ValueTree.BYTES));
        if (tree.size() != 2 || count == null || bytes == null || count < 0 || (count + 7) / 8 != bytes.length) {
            return false;
        }
        out.writeVar(count);
        int start = out.length();
        out.writeBytes(bytes, 0, bytes.length);
        out.truncate(start + count.intValue());
        return true;
    }

    private boolean writeConstant(WireType type, TypeShape.Enumeration enumeration, String name, TreePath path) {
        Integer position = names.positionsIn(type).get(name);
        if (position == null) {
            return unknown(enumeration.name() + " has no constant", name, enumeration.name() + "." + name, path);
        }
        Choices.writeAmong(out, position, enumeration.constants().size());
        return true;
    }

    private boolean writeSubtype(WireType type, List<TypeShape.Member> subtypes, Map<?, ?> tree, TreePath path) {
        String name = onlyKeyOf(tree);
        Integer position = name == null ? null : names.positionsIn(type).get(ValuePlacer.dotted(name));
        Object value = position == null ? null : tree.get(name);
        if (position == null) {
            // No member's name has a dot, so this may be a class that was stored before it had subtypes.
            position = name != null && name.indexOf('.') >= 0 ? null : rootOf(subtypes);
            value = tree;
        }
        if (position == null && name != null) {
            return unknown("There is no subtype", name, ValuePlacer.dotted(name), path);
        } else if (position == null || value == null) {
            return misfit(type, tree, path);
        }
        TypeShape.Member subtype = subtypes.get(position);
        Choices.writeAmong(out, position, subtypes.size());
        return writePresent(subtype.type(), value, path.subtype(subtype.name()));
    }

    private static @Nullable String onlyKeyOf(Map<?, ?> tree) {
        return tree.size() == 1 && tree.keySet().iterator().next() instanceof String key ? key : null;
    }

    /** Returns the position of the class that all the others extend, if there is one. */
    private static @Nullable Integer rootOf(List<TypeShape.Member> subtypes) {
        for (int i = 0; i < subtypes.size(); i++) {
            if (subtypes.get(i).type().knownShape() instanceof TypeShape.Struct root
                    && subtypes.stream()
                            .allMatch(other -> other.type().knownShape() instanceof TypeShape.Struct heir
                                    && root.type().isAssignableFrom(heir.type()))) {
                return i;
            }
        }
        return null;
    }

    private boolean writeStruct(WireType type, TypeShape.Struct struct, Map<?, ?> tree, TreePath path) {
        Map<?, ?> stored = tree;
        String subtype = onlyKeyOf(tree);
        if (subtype != null && subtype.indexOf('.') >= 0) {
            // It was stored as one of several subtypes.
            if (!names.isNameOf(struct, subtype)) {
                return unknown("There is no subtype", subtype, ValuePlacer.dotted(subtype), path);
            } else if (!(tree.get(subtype) instanceof Map<?, ?> inside)) {
                return misfit(type, tree.get(subtype), path);
            } else {
                stored = inside;
            }
        }
        List<TypeShape.Member> members = struct.members();
        @Nullable String[] keys = matchMembers(type, struct, stored, path);
        List<Bits> initial = null;
        out.enter();
        for (int i = 0; i < members.size(); i++) {
            TypeShape.Member member = members.get(i);
            TreePath inside = path.member(struct.name(), member.name());
            if (keys[i] != null) {
                write(member.type(), stored.get(keys[i]), inside);
                continue;
            }
            if (initial == null) {
                initial = type instanceof StructCodec<?> codec ? codec.initialMembers(out) : List.of();
            }
            if (initial.isEmpty()) {
                writeNeutral(member.type(), inside);
            } else {
                out.append(initial.get(i));
            }
        }
        out.leave();
        return true;
    }

    /** Returns the name under which each member is stored. */
    private @Nullable String[] matchMembers(WireType type, TypeShape.Struct struct, Map<?, ?> stored, TreePath path) {
        Map<String, Integer> positions = names.positionsIn(type);
        @Nullable String[] keys = new String[struct.members().size()];
        for (Object each : stored.keySet()) {
            String key = each instanceof String text ? text : describe(each);
            Integer position = positions.get(key);
            if (position == null) {
                unknown(
                        struct.name() + " has no member",
                        key,
                        struct.name() + "." + key,
                        path.member(struct.name(), key));
                continue;
            }
            String rival = keys[position];
            if (rival == null) {
                keys[position] = key;
                continue;
            }
            String name = struct.members().get(position).name();
            boolean wins = key.equals(name) || (!rival.equals(name) && key.compareTo(rival) < 0);
            keys[position] = wins ? key : rival;
            TreePath loser = path.member(struct.name(), wins ? rival : key);
            rules.cannotPlace(
                    loser.toString(),
                    "Both " + rival + " and " + key + " are stored, and both are now " + struct.name() + "." + name
                            + ". Remove a name from its @Formerly and discard that, or " + MIGRATE,
                    loser.nearestMember());
        }
        return keys;
    }

    private boolean writeCollection(CollectionCodec<?> codec, Object tree, TreePath path) {
        WireType keys = codec.keys();
        WireType values = codec.values();
        if (keys != null && values != null) {
            return writeMap(codec, keys, tree, path);
        }
        WireType element = keys != null ? keys : values;
        List<?> elements = element == null ? null : elementsOf(tree, element);
        if (element == null || elements == null) {
            return misfit(codec, tree, path);
        } else if (keys == null) {
            writeSequence(codec, element, elements, path);
            return true;
        }
        Map<Bits, Bits> entries = codec.newEntryMap();
        int index = 0;
        for (Object each : elements) {
            addEntry(entries, codec, keys, each, null, path.entry(null, index++));
        }
        writeEntries(codec, entries);
        return true;
    }

    private static @Nullable List<?> elementsOf(Object tree, WireType element) {
        if (tree instanceof List<?> list) {
            return list;
        }
        WireType inside = element.innermost();
        byte[] bytes =
                inside instanceof WholeCodec || inside instanceof RealCodec ? StoredScalars.byteArrayOf(tree) : null;
        if (bytes == null) {
            return null;
        }
        List<Long> numbers = new ArrayList<>(bytes.length);
        for (byte each : bytes) {
            numbers.add((long) each);
        }
        return numbers;
    }

    private void writeSequence(CollectionCodec<?> codec, WireType element, List<?> elements, TreePath path) {
        boolean keepsPositions = codec.knownShape() instanceof TypeShape.ArrayOf;
        int start = out.length();
        int expected = codec.writeCount(out, elements.size());
        int first = out.length();
        int count = 0;
        int index = 0;
        for (Object each : elements) {
            if (count == expected) {
                break;
            }
            TreePath inside = path.entry(null, index++);
            if (tryWrite(element, each, inside)) {
                count++;
            } else if (keepsPositions) {
                writeNeutral(element, inside);
                count++;
            }
        }
        if (count != expected) {
            Bits written = out.takeFrom(first);
            out.truncate(start);
            out.writeVar(count);
            out.append(written);
        }
    }

    private boolean writeMap(CollectionCodec<?> codec, WireType keys, Object tree, TreePath path) {
        Map<Bits, Bits> entries = codec.newEntryMap();
        int index = 0;
        if (tree instanceof Map<?, ?> byName) {
            for (Map.Entry<?, ?> entry : byName.entrySet()) {
                TreePath inside = path.entry(entry.getKey() instanceof String name ? name : null, index++);
                addEntry(entries, codec, keys, entry.getKey(), entry.getValue(), inside);
            }
        } else if (tree instanceof List<?> pairs) {
            for (Object each : pairs) {
                TreePath inside = path.entry(null, index++);
                if (each instanceof List<?> pair && pair.size() == 2) {
                    addEntry(entries, codec, keys, pair.get(0), pair.get(1), inside);
                } else {
                    misfit("a key and a value", each, inside);
                }
            }
        } else {
            return misfit(codec, tree, path);
        }
        writeEntries(codec, entries);
        return true;
    }

    private void addEntry(
            Map<Bits, Bits> entries,
            CollectionCodec<?> codec,
            WireType keys,
            @Nullable Object key,
            @Nullable Object value,
            TreePath path) {
        int start = out.length();
        int before = lost;
        tryWrite(keys, key, path);
        Bits keyBits = out.takeFrom(start);
        WireType values = codec.values();
        if (lost != before || (values != null && !tryWrite(values, value, path))) {
            return;
        }
        Bits valueBits = out.takeFrom(start);
        Bits rival = entries.putIfAbsent(keyBits, valueBits);
        if (rival != null && clamps(keys)) {
            entries.put(keyBits, rival.compareTo(valueBits) <= 0 ? rival : valueBits);
        } else if (rival != null) {
            rules.cannotPlace(
                    path.toString(),
                    "The same " + (values == null ? "element" : "key") + " is stored twice, and a "
                            + (values == null ? "set" : "map") + " would lose one. Declare a list, or " + MIGRATE,
                    path.nearestMember());
        }
    }

    /** Keys that differ by less than such a type keeps become one key, as they do when a field is sent. */
    private static boolean clamps(WireType keys) {
        return keys.innermost().knownShape() instanceof TypeShape.Whole whole
                ? whole.range() != null
                : keys.innermost().knownShape() instanceof TypeShape.Text text
                        ? text.maxLength() != Codecs.UNBOUNDED
                        : keys.isQuantized();
    }

    private void writeEntries(CollectionCodec<?> codec, Map<Bits, Bits> entries) {
        int left = codec.writeCount(out, entries.size());
        for (Map.Entry<Bits, Bits> entry : entries.entrySet()) {
            if (left-- > 0) {
                out.append(entry.getKey());
                out.append(entry.getValue());
            }
        }
    }

    private boolean unknown(String lack, String name, String qualifiedName, TreePath path) {
        if (!rules.isDiscarded(qualifiedName)) {
            String stored = TreePath.shortened(name);
            String qualified = TreePath.shortened(qualifiedName);
            rules.cannotPlace(
                    path.toString(),
                    lack + " " + stored + ". If it was renamed, put @Formerly(\"" + stored
                            + "\") on it. Otherwise drop it with saves.discard(\"" + qualified + "\"), or " + MIGRATE,
                    qualified);
        }
        return false;
    }

    private boolean misfit(WireType type, @Nullable Object tree, TreePath path) {
        return misfit(
                type.innermost().knownShape() instanceof TypeShape.Struct struct
                        ? struct.name()
                        : TreePath.shortened(type.describe()),
                tree,
                path);
    }

    private boolean misfit(String wanted, @Nullable Object tree, TreePath path) {
        rules.cannotPlace(
                path.toString(),
                "The stored value is " + describe(tree) + ", which does not fit " + wanted
                        + ". Declare a type that holds it, or " + MIGRATE,
                path.nearestMember());
        return false;
    }

    /** It prints no part of a list or map, which may be huge or contain itself. */
    private static String describe(@Nullable Object tree) {
        if (tree instanceof String text) {
            return '"' + TreePath.shortened(text) + '"';
        } else if (tree instanceof BigInteger || tree instanceof BigDecimal) {
            return "about " + ((Number) tree).doubleValue();
        } else if (tree == null || tree instanceof Number || tree instanceof Boolean) {
            return String.valueOf(tree);
        }
        return tree instanceof List ? "a list" : tree instanceof byte[] ? "a byte array" : "an object";
    }
}
