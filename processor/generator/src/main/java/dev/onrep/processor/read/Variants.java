package dev.onrep.processor.read;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.Types;

/** Finds the classes that a value of a sealed interface can have. */
final class Variants {
    private final Types types;
    private final Predicate<DeclaredType> hasCodec;

    /** Takes a test for the types that a user's codec sends whole, which are not looked into. */
    Variants(Types types, Predicate<DeclaredType> hasCodec) {
        this.types = types;
        this.hasCodec = hasCodec;
    }

    static boolean isSealedInterface(TypeElement type) {
        return type.getKind() == ElementKind.INTERFACE
                && !type.getPermittedSubclasses().isEmpty();
    }

    /** By name, with nested sealed interfaces flattened. A type argument that the interface leaves open stays a variable. */
    List<DeclaredType> of(DeclaredType sealed) {
        Map<String, DeclaredType> found = new TreeMap<>();
        collect(sealed, found);
        return List.copyOf(found.values());
    }

    private void collect(DeclaredType sealed, Map<String, DeclaredType> found) {
        for (TypeMirror permitted : Mirrors.elementOf(sealed).getPermittedSubclasses()) {
            TypeElement element = Lineage.resolved(permitted);
            asSubtypeOf(sealed, element).ifPresent(variant -> {
                if (isSealedInterface(element) && !hasCodec.test(variant)) {
                    collect(variant, found);
                } else {
                    found.put(element.getQualifiedName().toString(), variant);
                }
            });
        }
    }

    /** Empty for a class that implements the interface with other type arguments, and so cannot occur. */
    private Optional<DeclaredType> asSubtypeOf(DeclaredType sealed, TypeElement variant) {
        Map<Element, TypeMirror> bindings = new HashMap<>();
        for (TypeMirror parent : variant.getInterfaces()) {
            if (parent.getKind() == TypeKind.DECLARED
                    && Mirrors.elementOf(parent).equals(sealed.asElement())
                    && !bind(parent, sealed, bindings)) {
                return Optional.empty();
            }
        }
        TypeMirror[] arguments = variant.getTypeParameters().stream()
                .map(parameter -> bindings.getOrDefault(parameter, parameter.asType()))
                .toArray(TypeMirror[]::new);
        DeclaredType type = types.getDeclaredType(variant, arguments);
        boolean open = bindings.size() < arguments.length;
        return open
                        || sealed.getTypeArguments().isEmpty()
                        || (types.isSubtype(type, sealed) && withinBounds(variant, arguments))
                ? Optional.of(type)
                : Optional.empty();
    }

    private boolean withinBounds(TypeElement variant, TypeMirror[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            for (TypeMirror bound : variant.getTypeParameters().get(i).getBounds()) {
                if (!types.isSubtype(types.erasure(arguments[i]), types.erasure(bound))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Gives the pattern's variables what stands in their place, and tells whether the two have the same shape. */
    private static boolean bind(TypeMirror pattern, TypeMirror actual, Map<Element, TypeMirror> bindings) {
        if (pattern.getKind() == TypeKind.TYPEVAR && !actual.getKind().isPrimitive()) {
            bindings.putIfAbsent(((TypeVariable) pattern).asElement(), actual);
            return true;
        }
        if (pattern.getKind() != actual.getKind()) {
            return false;
        }
        if (pattern.getKind() == TypeKind.ARRAY) {
            return bind(((ArrayType) pattern).getComponentType(), ((ArrayType) actual).getComponentType(), bindings);
        }
        if (pattern.getKind() != TypeKind.DECLARED) {
            return true;
        }
        List<? extends TypeMirror> patterns = ((DeclaredType) pattern).getTypeArguments();
        List<? extends TypeMirror> actuals = ((DeclaredType) actual).getTypeArguments();
        boolean same = Mirrors.elementOf(pattern).equals(Mirrors.elementOf(actual));
        for (int i = 0; same && i < Math.min(patterns.size(), actuals.size()); i++) {
            same = bind(patterns.get(i), actuals.get(i), bindings);
        }
        return same;
    }
}
