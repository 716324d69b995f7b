package dev.onrep.processor.read;

import dev.onrep.processor.model.JavaType;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Spells types and methods for messages, as a user would write them and alike on every compiler. */
final class Spelling {
    private Spelling() {}

    static String of(TypeMirror type) {
        return type.getKind() == TypeKind.VOID ? "void" : of(Mirrors.typeOf(type));
    }

    /** Such as {@code open(int)}. */
    static String of(ExecutableElement method) {
        return method.getSimpleName() + list(Mirrors.typesOf(Mirrors.parameterTypes(method)), "(", ")");
    }

    /** Such as {@code (int force, String key)}. */
    static String parametersOf(ExecutableElement method) {
        return method.getParameters().stream()
                .map(parameter -> of(parameter.asType()) + " " + parameter.getSimpleName())
                .collect(Collectors.joining(", ", "(", ")"));
    }

    static String of(JavaType type) {
        if (type instanceof JavaType.Declared declared) {
            return String.join(".", declared.name().simpleNames())
                    + (declared.arguments().isEmpty() ? "" : list(declared.arguments(), "<", ">"));
        }
        if (type instanceof JavaType.Array array) {
            return of(array.component()) + "[]";
        }
        if (type instanceof JavaType.Wildcard wildcard) {
            return wildcard.extendsBound()
                    .map(bound -> "? extends " + of(bound))
                    .or(() -> wildcard.superBound().map(bound -> "? super " + of(bound)))
                    .orElse("?");
        }
        return type instanceof JavaType.Variable variable
                ? variable.name()
                : type.toString().toLowerCase(Locale.ROOT);
    }

    private static String list(List<JavaType> types, String open, String close) {
        return types.stream().map(Spelling::of).collect(Collectors.joining(", ", open, close));
    }
}
