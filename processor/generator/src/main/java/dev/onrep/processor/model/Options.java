package dev.onrep.processor.model;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The nearest annotations on the way to a value, of the kinds that reach any depth.
 *
 * @param codecs the user's codecs, by the type that each sends
 */
public record Options(
        Optional<Quantization> quantization, Optional<Bounds> range, Map<JavaType, Encoding.Custom> codecs) {
    /** What a member without annotations has. */
    public static final Options NONE = new Options(Optional.empty(), Optional.empty(), Map.of());

    /** {@return these options, with a nearer quantization} */
    public Options with(Quantization nearer) {
        return new Options(Optional.of(nearer), range, codecs);
    }

    /** {@return these options, with a nearer range} */
    public Options with(Bounds nearer) {
        return new Options(quantization, Optional.of(nearer), codecs);
    }

    /** {@return these options, with a nearer codec for its type} */
    public Options with(Encoding.Custom nearer) {
        Map<JavaType, Encoding.Custom> all = new HashMap<>(codecs);
        all.put(nearer.type(), nearer);
        return new Options(quantization, range, Map.copyOf(all));
    }
}
