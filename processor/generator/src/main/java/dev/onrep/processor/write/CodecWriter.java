package dev.onrep.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.JavaType;
import dev.onrep.processor.model.Quantization;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives the expression for each encoding's codec, and declares a constant for those that the runtime does not have. */
final class CodecWriter {
    private final ClassName table;
    private final Constants constants;
    private final Map<Encoding, CodeBlock> codecs = new HashMap<>();
    private final Map<Encoding.Struct, ClassName> structClasses = new HashMap<>();
    private final NameAllocator classNames = new NameAllocator();

    CodecWriter(ClassName table, Constants constants) {
        this.table = table;
        this.constants = constants;
    }

    /** The codec. {@code user} names a member that has this encoding, for when its type is no name to go by. */
    CodeBlock codec(Encoding encoding, String user) {
        CodeBlock codec = codecs.get(encoding);
        if (codec == null) {
            codec = declare(encoding, user);
            codecs.put(encoding, codec);
        }
        return codec;
    }

    /** An expression of the encoding's own type that reads the next value from a decoder. */
    CodeBlock read(Encoding encoding, String user, String decoder) {
        CodeBlock read = CodeBlock.of("$L.read($N)", codec(encoding, user), decoder);
        if (encoding.type() instanceof JavaType.Primitive primitive) {
            return switch (primitive) {
                case BOOLEAN, LONG, DOUBLE -> read;
                default -> CodeBlock.of("($T) $L", TypeNames.PLAIN.of(encoding.type()), read);
            };
        }
        return read;
    }

    /** The nested class that {@link StructWriter} must write for a struct. */
    ClassName classOf(Encoding.Struct struct) {
        return structClasses.computeIfAbsent(
                struct, key -> table.nestedClass(classNames.newName(wordsFor(key) + "Codec")));
    }

    private CodeBlock declare(Encoding encoding, String user) {
        if (encoding instanceof Encoding.Scalar scalar) {
            return exact(scalar.type());
        }
        if (encoding instanceof Encoding.Text) {
            return CodeBlock.of("$T.STRING", RuntimeTypes.CODECS);
        }
        if (encoding instanceof Encoding.Quantized quantized) {
            return constants.add(RuntimeTypes.REAL_CODEC, user + "_Codec", quantized(quantized));
        }
        TypeName type = ParameterizedTypeName.get(RuntimeTypes.CODEC, TypeNames.PLAIN.of(encoding.type()));
        return constants.add(type, wordsFor(encoding) + "_Codec", construct(encoding, type, user));
    }

    private CodeBlock construct(Encoding encoding, TypeName codecType, String user) {
        if (encoding instanceof Encoding.Required required) {
            return CodeBlock.of("$L.required()", codec(required.value(), user));
        }
        if (encoding instanceof Encoding.Struct struct) {
            return CodeBlock.of("new $T()", classOf(struct));
        }
        TypeName erased = TypeNames.erased(encoding.type());
        if (encoding instanceof Encoding.Reference reference) {
            CodeBlock codec = CodeBlock.of("$T.reference($T.class)", RuntimeTypes.CODECS, erased);
            return reference.type().arguments().isEmpty()
                    ? codec
                    : CodeBlock.of("($T) ($T<?>) $L", codecType, RuntimeTypes.CODEC, codec);
        }
        return CodeBlock.of("$T.enumOf($T.values())", RuntimeTypes.CODECS, erased);
    }

    private static String wordsFor(Encoding encoding) {
        if (encoding instanceof Encoding.Required required) {
            return "Required" + wordsFor(required.value());
        }
        boolean quantized = encoding instanceof Encoding.Struct struct
                && struct.quantization().isPresent();
        return (quantized ? "Quantized" : "") + wordsFor(encoding.type());
    }

    private static String wordsFor(JavaType type) {
        if (type instanceof JavaType.Declared declared) {
            String arguments =
                    declared.arguments().stream().map(CodecWriter::wordsFor).collect(Collectors.joining());
            return declared.name().simpleName() + (arguments.isEmpty() ? "" : "Of" + arguments);
        }
        return "";
    }

    private static CodeBlock exact(JavaType.Primitive type) {
        ClassName owner = switch (type) {
            case BOOLEAN -> RuntimeTypes.BOOLEAN_CODEC;
            case FLOAT, DOUBLE -> RuntimeTypes.REAL_CODEC;
            default -> RuntimeTypes.WHOLE_CODEC;
        };
        return CodeBlock.of("$T.$L", owner, type.name());
    }

    private static CodeBlock quantized(Encoding.Quantized encoding) {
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

    private static CodeBlock literal(double value) {
        return Double.isFinite(value)
                ? CodeBlock.of("$L", Double.toString(value))
                : CodeBlock.of("$T.$L_INFINITY", Double.class, value < 0 ? "NEGATIVE" : "POSITIVE");
    }
}
