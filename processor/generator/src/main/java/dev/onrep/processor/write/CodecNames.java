package dev.onrep.processor.write;

import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.JavaType;
import java.util.Locale;
import java.util.stream.Collectors;

/** The words, in camel case, that a codec's constant and class are named after. */
final class CodecNames {
    /** A deeply generic type would otherwise give its nested class a name too long for a file. */
    private static final int LONGEST = 60;

    private CodecNames() {}

    static String of(Encoding encoding) {
        if (encoding instanceof Encoding.Required required) {
            return "Required" + of(required.value());
        }
        boolean quantized = encoding instanceof Encoding.Struct struct
                && struct.options().quantization().isPresent();
        String words = (quantized ? "Quantized" : "") + of(encoding.type());
        return words.substring(
                0, words.offsetByCodePoints(0, Math.min(LONGEST, words.codePointCount(0, words.length()))));
    }

    /** Such as {@code Int}. */
    static String of(JavaType type) {
        if (type instanceof JavaType.Declared declared) {
            String arguments = declared.arguments().stream().map(CodecNames::of).collect(Collectors.joining());
            return declared.name().simpleName() + (arguments.isEmpty() ? "" : "Of" + arguments);
        }
        if (type instanceof JavaType.Array array) {
            return of(array.component()) + "Array";
        }
        return type instanceof JavaType.Primitive primitive
                ? primitive.name().charAt(0) + primitive.name().substring(1).toLowerCase(Locale.ROOT)
                : "";
    }
}
