package dev.onrep.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.JavaType;
import dev.onrep.processor.model.Quantization;

/** The expressions for the codecs of primitives. */
final class ScalarCodecs {
    private ScalarCodecs() {}

    static CodeBlock ranged(Encoding.Ranged encoding) {
        return CodeBlock.of(
                "$L.range($L, $L)",
                exact(encoding.type()),
                literal(encoding.range().min()),
                literal(encoding.range().max()));
    }

    static CodeBlock exact(JavaType.Primitive type) {
        ClassName owner = switch (type) {
            case BOOLEAN -> RuntimeTypes.BOOLEAN_CODEC;
            case FLOAT, DOUBLE -> RuntimeTypes.REAL_CODEC;
            default -> RuntimeTypes.WHOLE_CODEC;
        };
        return CodeBlock.of("$T.$L", owner, type.name());
    }

    static CodeBlock quantized(Encoding.Quantized encoding) {
        Quantization values = encoding.quantization();
        return values.hasBounds()
                ? CodeBlock.of(
                        "$L.quantized($L, $L, $L)",
                        exact(encoding.type()),
                        literal(values.step()),
                        literal(values.min()),
                        literal(values.max()))
                : CodeBlock.of("$L.quantized($L)", exact(encoding.type()), literal(values.step()));
    }

    private static String literal(long value) {
        return value == (int) value ? Long.toString(value) : value + "L";
    }

    private static CodeBlock literal(double value) {
        return Double.isFinite(value)
                ? CodeBlock.of("$L", Double.toString(value))
                : CodeBlock.of("$T.$L_INFINITY", Double.class, value < 0 ? "NEGATIVE" : "POSITIVE");
    }
}
