package dev.onrep.processor.read;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Java's access rules, as they apply to generated code in an actor's package. */
final class Access {
    private Access() {}

    static boolean allows(TypeElement actor, Element target) {
        Set<Modifier> modifiers = target.getModifiers();
        return modifiers.contains(Modifier.PUBLIC)
                || (!modifiers.contains(Modifier.PRIVATE) && samePackage(actor, target));
    }

    static boolean samePackage(Element one, Element other) {
        return Mirrors.packageOf(one).equals(Mirrors.packageOf(other));
    }

    /** Whether a subclass sees a member of an ancestor, and so can override it. */
    static boolean inherits(TypeElement subclass, Element member) {
        return allows(subclass, member) || member.getModifiers().contains(Modifier.PROTECTED);
    }

    /** The first class in a type that cannot be named there. */
    static Optional<TypeElement> hiddenPart(TypeElement actor, @Nullable TypeMirror type) {
        if (type == null) {
            return Optional.empty();
        }
        return switch (type.getKind()) {
            case ARRAY -> hiddenPart(actor, ((ArrayType) type).getComponentType());
            case WILDCARD ->
                hiddenPart(actor, ((WildcardType) type).getExtendsBound())
                        .or(() -> hiddenPart(actor, ((WildcardType) type).getSuperBound()));
            case DECLARED ->
                Stream.concat(
                                Mirrors.nesting(Mirrors.elementOf(type)).stream()
                                        .filter(level -> !allows(actor, level)),
                                ((DeclaredType) type)
                                        .getTypeArguments().stream()
                                                .flatMap(argument -> hiddenPart(actor, argument).stream()))
                        .findFirst();
            default -> Optional.empty();
        };
    }
}
