package dev.onrep.internal.state;

import dev.onrep.wire.Codec;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.Encoder;
import org.jspecify.annotations.Nullable;

/** The seam of collections and other mutable values: it finds how one has changed from a memo of it, without encoding it. */
public interface MutableValues {
    interface Maker {
        MutableValues make(Encoder out);
    }

    @Nullable
    Object remember(Codec<?> codec, @Nullable Object value);

    /** {@return {@code previous} if nothing has changed, or that with edits, or null if the value must be taken whole} */
    @Nullable
    EncodedValue revised(Codec<?> codec, @Nullable Object value, Object memo, EncodedValue previous);

    /** {@return why a value in the last edits was clamped, or null} */
    @Nullable
    String fault();
}
