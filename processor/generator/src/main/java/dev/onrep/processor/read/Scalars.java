package dev.onrep.processor.read;

import dev.onrep.processor.model.Bounds;
import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.JavaType;
import dev.onrep.processor.model.Options;
import java.util.List;
import java.util.Optional;

/** Decides how a primitive travels under the options in force. */
final class Scalars {
    private Scalars() {}

    /** An empty result means that a fault was reported. */
    static Optional<Encoding> read(JavaType.Primitive type, Site site, List<Report> reports) {
        Options options = site.options();
        return switch (type) {
            case BOOLEAN, CHAR -> Optional.of(new Encoding.Scalar(type));
            case FLOAT, DOUBLE ->
                Optional.of(
                        options.quantization().isPresent()
                                ? new Encoding.Quantized(
                                        type, options.quantization().get())
                                : new Encoding.Scalar(type));
            case BYTE -> whole(type, Byte.MAX_VALUE, site, reports);
            case SHORT -> whole(type, Short.MAX_VALUE, site, reports);
            case INT -> whole(type, Integer.MAX_VALUE, site, reports);
            case LONG -> whole(type, Long.MAX_VALUE, site, reports);
        };
    }

    private static Optional<Encoding> whole(JavaType.Primitive type, long greatest, Site site, List<Report> reports) {
        if (site.options().range().isEmpty()) {
            return Optional.of(new Encoding.Scalar(type));
        }
        Bounds range = site.options().range().get();
        if (range.min() > greatest || range.max() < -greatest - 1) {
            reports.add(site.report(Problem.INVALID_RANGE, range.min(), range.max(), Spelling.of(type)));
            return Optional.empty();
        }
        return Optional.of(new Encoding.Ranged(type, range));
    }
}
