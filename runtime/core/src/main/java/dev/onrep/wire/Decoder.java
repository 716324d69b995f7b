package dev.onrep.wire;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A reader of game values, which knows the limits and how to find actors. Generated code reads fields and arguments
 * from it. Games do not, and get a {@link dev.onrep.codec.NetInput} instead.
 */
public final class Decoder extends BitReader {
    Iterator<Long> remainders = Collections.emptyIterator();

    private final References references;
    private final int maxDepth;
    private final boolean finiteOnly;
    private int depth;
    private int unresolved;

    /** Refuses values that nest deeper than {@code maxDepth}, and with {@code finiteOnly} NaN and the infinities. */
    public Decoder(Bits bits, References references, int maxDepth, boolean finiteOnly) {
        super(bits);
        this.references = references;
        this.maxDepth = maxDepth;
        this.finiteOnly = finiteOnly;
    }

    @Override
    public void load(BitWriter source) {
        super.load(source);
        depth = 0;
    }

    /**
     * Restores the exact values of the next quantized numbers, from the remainders that {@link Encoder#tellRemainders}
     * reported.
     */
    public void setRemainders(List<Long> told) {
        remainders = told.iterator();
    }

    /** {@return this decoder} From now on it reads values as a protocol has them. */
    public Decoder speaking(int older) {
        protocol = older;
        return this;
    }

    /** {@return whether the values have the members that are new in a protocol} */
    public boolean has(int since) {
        return since <= protocol;
    }

    /** Throws {@link MalformedException} if any bits are unread. */
    public void expectEnd() {
        if (remaining() != 0) {
            throw new MalformedException(remaining() + " bits are left over");
        }
    }

    /** Consumes the next bits, and returns a decoder that reads only those. */
    Decoder split(int bits) {
        return new Decoder(readSlice(bits), references, maxDepth, finiteOnly);
    }

    boolean finiteOnly() {
        return finiteOnly;
    }

    @Nullable
    Object resolve(long id) {
        Object actor = references.resolve(id);
        if (actor == null) {
            unresolved++;
        }
        return actor;
    }

    /** How many references so far named an actor that is not held. */
    int unresolved() {
        return unresolved;
    }

    void enter() {
        if (++depth > maxDepth) {
            throw new MalformedException("a value nests " + depth + " deep, over the limit of " + maxDepth);
        }
    }

    void leave() {
        depth--;
    }
}
