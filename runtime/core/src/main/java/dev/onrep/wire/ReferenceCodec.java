package dev.onrep.wire;

import org.jspecify.annotations.Nullable;

/** An actor by id. It reads as null while the actor is not held. */
final class ReferenceCodec<T> extends LeafCodec<T> {
    private final Class<T> type;

    ReferenceCodec(Class<T> type) {
        this.type = type;
    }

    @Override
    void writePresent(Encoder out, T actor) {
        out.writeVar(out.idOf(actor));
    }

    @Override
    @Nullable
    T readPresent(Decoder in) {
        Object actor = in.resolve(in.readVar());
        if (actor != null && !type.isInstance(actor)) {
            throw new MalformedException("a reference names " + actor + ", which is not a " + type.getSimpleName());
        }
        return type.cast(actor);
    }

    @Override
    void skipPresent(BitReader in, int depth) {
        in.readVar();
    }

    @Override
    void describe(Description description) {
        description.add(type.getName());
    }
}
