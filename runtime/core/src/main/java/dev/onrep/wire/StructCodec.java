package dev.onrep.wire;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record or plain class, whose members a generated subclass writes and reads in a fixed order. Games do not extend
 * it.
 *
 * @param <T> the Java type
 */
public abstract class StructCodec<T> extends Codec<T> {
    private final Class<?> type;
    private final String name;
    private final boolean immutable;
    private volatile TypeShape.@Nullable Struct shape;

    /**
     * Takes the type's class, its name in source (which obfuscation leaves alone), and whether it and everything inside it
     * are immutable.
     */
    protected StructCodec(Class<?> type, String name, boolean immutable) {
        this.type = type;
        this.name = name;
        this.immutable = immutable;
    }

    /** Writes each member. */
    protected abstract void writeMembers(Encoder out, T value);

    /** {@return a new object made of the members that come next} */
    protected abstract T readMembers(Decoder in);

    /** {@return the name and type of each member, in the order written} */
    protected abstract List<TypeShape.Member> members();

    /** {@return an object whose members have their initial values, or null if the class cannot make one without arguments} */
    protected @Nullable T blank() {
        return null;
    }

    /** Returns each member of a new {@link #blank} object, or none if there is no such thing. The encoder is left as it was. */
    final List<Bits> initialMembers(Encoder out) {
        T blank = blank();
        if (blank == null) {
            return List.of();
        }
        int start = out.length();
        writeMembers(out, blank);
        BitReader in = new BitReader(out.takeFrom(start));
        List<Bits> initial = new ArrayList<>();
        for (TypeShape.Member member : shape().members()) {
            int from = in.position();
            member.type().skip(in, 0);
            initial.add(in.sliceFrom(from));
        }
        return initial;
    }

    /** Refuses a container that claims more elements than came with it. */
    protected static void checkFill(int count, int capacity) {
        if (count < 0 || count > capacity) {
            throw new MalformedException("a container has a size of " + count + ", but holds " + capacity);
        }
    }

    @Override
    public final boolean isImmutable() {
        return immutable;
    }

    @Override
    final void writePresent(Encoder out, T value) {
        if (value.getClass() != type) {
            throw new IllegalArgumentException("it holds a " + value.getClass().getName()
                    + ", which would arrive as a plain " + name + "; list it in @NetSubtypes, or use @SerializedWith");
        }
        if (out.objects != null) {
            out.objects.accept(value);
        }
        out.enter();
        writeMembers(out, value);
        out.leave();
    }

    @Override
    final T readPresent(Decoder in) {
        in.enter();
        T value = readMembers(in);
        in.leave();
        return value;
    }

    @Override
    final void skipPresent(BitReader in, int depth) {
        List<TypeShape.Member> members = shape().members();
        for (int i = 0; i < members.size(); i++) {
            if (members.get(i).since() <= in.protocol) {
                members.get(i).type().skip(in, deeper(depth));
            }
        }
    }

    @Override
    final int newestPart() {
        return shape().members().stream().mapToInt(TypeShape.Member::since).reduce(FIRST_PROTOCOL, Math::max);
    }

    @Override
    public final TypeShape.Struct shape() {
        TypeShape.Struct known = shape;
        if (known == null) {
            // In the constructor, the codecs of a type that contains itself do not all exist yet.
            known = new TypeShape.Struct(name, type, members());
            shape = known;
        }
        return known;
    }
}
