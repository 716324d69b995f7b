package dev.onrep.wire;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites encoded values as an older protocol has them, without running game code. It leaves out newer members, and the entries of sets
 * and maps whose keys hold anything newer. A newer constant becomes its fallback, and a newer subtype null. The runtime uses it; neither
 * generated code nor games do.
 */
public final class Downgrader {
    private final int protocol;
    private final @Nullable LongUnaryOperator componentIds;

    /** The first constant or subtype that has been replaced or left out. */
    private @Nullable String replaced;

    /** How many values have been replaced, which tells whether a key holds any. */
    private int replacements;

    private boolean lacksValue;

    /** Makes one that leaves references as they are. */
    public Downgrader(int protocol) {
        this(protocol, null);
    }

    /** Takes a function that gives a component's id in that protocol, or 0 if it has none. */
    public Downgrader(int protocol, @Nullable LongUnaryOperator componentIds) {
        this.protocol = protocol;
        this.componentIds = componentIds;
    }

    /** {@return whether any value of a type is rewritten} */
    public boolean changes(WireType type) {
        TypeVersions versions = type.versions();
        return versions.newest > protocol || (componentIds != null && versions.namesComponents);
    }

    /** {@return whether a key in a type is always rewritten to the same bits} A component's id is not: it becomes 0 when its actor is gone. */
    public boolean hasSteadyKeys(WireType type) {
        return componentIds == null || !type.versions().isKeyedByComponents;
    }

    /** {@return the name of the first constant or subtype that the protocol has lacked, or null} */
    public @Nullable String firstReplaced() {
        return replaced;
    }

    /** {@return whether a subtype has become null where null is not allowed} */
    public boolean lacksValue() {
        return lacksValue;
    }

    /** {@return a value as the protocol has it} */
    public Bits value(WireType type, Bits bits) {
        return changes(type) ? next(type, new BitReader(bits)) : bits;
    }

    /** {@return a key as the protocol has it, or null if its entry is left out} */
    public @Nullable Bits key(WireType type, Bits bits) {
        return changes(type) ? nextKey(type, new BitReader(bits)) : bits;
    }

    /** Rewrites the next value. */
    public void copy(WireType type, BitReader in, BitWriter out) {
        int start = out.length();
        if (!changes(type)) {
            int from = in.position();
            type.skip(in, 0);
            in.copyFrom(from, out);
        } else if (!in.readBoolean()) {
            out.writeBoolean(false);
        } else {
            out.writeBoolean(true);
            if (!copyPresent((Codec<?>) type, in, out)) {
                out.truncate(start);
                out.writeBoolean(false);
                lacksValue |= ((Codec<?>) type).isRequired();
            }
        }
    }

    void copyEntries(CollectionCodec<?> codec, BitReader in, BitWriter out) {
        WireType keys = codec.keys();
        WireType values = codec.values();
        int count = in.readCount(1);
        if (keys == null || !changes(keys)) {
            out.writeVar(count);
            for (int i = 0; i < count; i++) {
                if (keys != null) {
                    copy(keys, in, out);
                }
                if (values != null) {
                    copy(values, in, out);
                }
            }
            return;
        }
        Map<Bits, Bits> entries = codec.newEntryMap();
        for (int i = 0; i < count; i++) {
            Bits key = nextKey(keys, in);
            if (key != null) {
                entries.put(key, values == null ? Bits.EMPTY : next(values, in));
            } else if (values != null) {
                values.skip(in, 0);
            }
        }
        out.writeVar(entries.size());
        entries.forEach((key, value) -> {
            out.append(key);
            out.append(value);
        });
    }

    private Bits next(WireType type, BitReader in) {
        BitWriter out = new BitWriter();
        copy(type, in, out);
        return out.toBits();
    }

    private @Nullable Bits nextKey(WireType type, BitReader in) {
        int before = replacements;
        boolean lacked = lacksValue;
        Bits key = next(type, in);
        lacksValue = lacked;
        return replacements == before ? key : null;
    }

    /** Returns false if the value is of a newer subtype. */
    private boolean copyPresent(Codec<?> codec, BitReader in, BitWriter out) {
        if (!changes(codec)) {
            int from = in.position();
            codec.skipPresent(in, 0);
            in.copyFrom(from, out);
        } else if (codec instanceof CollectionCodec<?> collection) {
            copyEntries(collection, in, out);
        } else if (codec instanceof StructCodec<?> struct) {
            copyMembers(struct.shape().members(), in, out);
        } else if (codec instanceof EnumCodec<?> constants) {
            copyConstant(constants, in, out);
        } else if (codec instanceof ReferenceCodec<?> reference) {
            long id = requireNonNull(componentIds).applyAsLong(reference.readId(in));
            replacements += id == 0 ? 1 : 0;
            reference.writeId(out, id);
        } else if (codec instanceof SealedCodec<?> subtypes) {
            return copySubtype(subtypes, in, out);
        } else {
            // An adapted or required type has the bits of the one inside it.
            return copyPresent((Codec<?>) codec.shape().parts().get(0), in, out);
        }
        return true;
    }

    private void copyMembers(List<TypeShape.Member> members, BitReader in, BitWriter out) {
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).since() <= protocol) {
                copy(members.get(i).type(), in, out);
            } else {
                members.get(i).type().skip(in, 0);
            }
        }
    }

    private void copyConstant(EnumCodec<?> codec, BitReader in, BitWriter out) {
        int position = codec.choices.read(in);
        if (codec.choices.since(position) > protocol) {
            noteReplaced(codec.nameOf(position));
        }
        codec.choices.write(out, codec.fallBack(position, protocol), protocol);
    }

    private boolean copySubtype(SealedCodec<?> codec, BitReader in, BitWriter out) {
        int position = codec.choices.read(in);
        Variant<?> variant = codec.variants.get(position);
        if (variant.since() > protocol) {
            noteReplaced(variant.name());
            variant.codec().skipPresent(in, 0);
            return false;
        }
        codec.choices.write(out, position, protocol);
        return copyPresent(variant.codec(), in, out);
    }

    private void noteReplaced(String name) {
        replaced = replaced == null ? name : replaced;
        replacements++;
    }
}
