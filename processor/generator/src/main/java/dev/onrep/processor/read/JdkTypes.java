package dev.onrep.processor.read;

import dev.onrep.processor.model.Encoding;
import dev.onrep.processor.model.JavaType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;

/** What is known of the platform's own classes. Their fields are no guide, since {@code --release} hides private ones. */
final class JdkTypes {
    private static final Map<String, JavaType.Primitive> BOXES = Map.of(
            "java.lang.Boolean", JavaType.Primitive.BOOLEAN,
            "java.lang.Byte", JavaType.Primitive.BYTE,
            "java.lang.Short", JavaType.Primitive.SHORT,
            "java.lang.Character", JavaType.Primitive.CHAR,
            "java.lang.Integer", JavaType.Primitive.INT,
            "java.lang.Long", JavaType.Primitive.LONG,
            "java.lang.Float", JavaType.Primitive.FLOAT,
            "java.lang.Double", JavaType.Primitive.DOUBLE);
    private static final Map<String, Encoding.Container.Kind> CONTAINERS = Map.of(
            "java.util.List", Encoding.Container.Kind.LIST,
            "java.util.Set", Encoding.Container.Kind.SET,
            "java.util.Map", Encoding.Container.Kind.MAP);
    private static final Set<String> VALUES =
            Set.of("java.lang.String", "java.net.URI", "java.util.Currency", "java.util.Locale", "java.util.UUID");

    private JdkTypes() {}

    static Optional<JavaType.Primitive> unboxed(TypeElement type) {
        return Optional.ofNullable(BOXES.get(nameOf(type)));
    }

    static Optional<Encoding.Container.Kind> container(TypeElement type) {
        return Optional.ofNullable(CONTAINERS.get(nameOf(type)));
    }

    /** Android's classes count, because its stubs hide private fields too. */
    static boolean includes(TypeElement type) {
        for (Element at = type; at != null; at = at.getEnclosingElement()) {
            if (at instanceof ModuleElement module
                    && module.getQualifiedName().toString().matches("(java|jdk)\\..*")) {
                return true;
            }
        }
        return nameOf(type).startsWith("java.") || nameOf(type).startsWith("android.");
    }

    static boolean isValue(TypeElement type) {
        return VALUES.contains(nameOf(type))
                || unboxed(type).isPresent()
                || Set.of("java.math", "java.time").contains(Mirrors.packageOf(type));
    }

    /** The type to declare in place of one that does not replicate, if there is an obvious one. */
    static Optional<String> substituteFor(TypeElement type) {
        if (nameOf(type).startsWith("java.util.Optional")) {
            return Optional.of("the value itself, with null for none");
        }
        List<String> supertypes =
                Lineage.supertypes(type).stream().map(JdkTypes::nameOf).toList();
        return Stream.of("List", "Set", "Map")
                .filter(name -> supertypes.contains("java.util." + name))
                .findFirst()
                .or(() -> supertypes.contains("java.util.Collection")
                                || nameOf(type).equals("java.lang.Iterable")
                        ? Optional.of("List or Set")
                        : Optional.empty());
    }

    private static String nameOf(TypeElement type) {
        return type.getQualifiedName().toString();
    }
}
