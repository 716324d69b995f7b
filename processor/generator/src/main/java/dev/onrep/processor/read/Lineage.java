package dev.onrep.processor.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Walks supertypes, and throws {@link UnresolvedException} at one that is not there yet. */
final class Lineage {
    static final String ACTOR = "dev.onrep.Actor";
    static final String COMPONENT = "dev.onrep.ActorComponent";
    static final String GAME_MODE = "dev.onrep.GameMode";

    private Lineage() {}

    /** A class and then its superclasses. */
    static List<TypeElement> classes(TypeElement type) {
        List<TypeElement> classes = new ArrayList<>(List.of(type));
        TypeMirror parent = type.getSuperclass();
        while (parent.getKind() != TypeKind.NONE) {
            TypeElement element = resolved(parent);
            classes.add(element);
            parent = element.getSuperclass();
        }
        return classes;
    }

    /**
     * A class, its superclasses and then all their interfaces. Generated {@code _Rpcs} interfaces are left out, so that a
     * class reads the same whether or not they exist yet.
     */
    static List<TypeElement> supertypes(TypeElement type) {
        List<TypeElement> found = classes(type);
        Set<String> generated = found.stream()
                .map(owner -> Mirrors.nameOf(owner).rpcInterface().simpleName())
                .collect(Collectors.toSet());
        for (int i = 0; i < found.size(); i++) {
            for (TypeMirror parent : found.get(i).getInterfaces()) {
                if (!generated.contains(lastName(parent)) && !found.contains(resolved(parent))) {
                    found.add(resolved(parent));
                }
            }
        }
        return found;
    }

    static boolean isActorOrComponent(TypeElement type) {
        return descendsFrom(type, ACTOR) || descendsFrom(type, COMPONENT);
    }

    static boolean descendsFrom(TypeElement type, String className) {
        return classes(type).stream().anyMatch(owner -> owner.getQualifiedName().contentEquals(className));
    }

    private static String lastName(TypeMirror type) {
        String name = Mirrors.elementOf(type).getSimpleName().toString();
        return name.substring(name.lastIndexOf('.') + 1);
    }

    static TypeElement resolved(TypeMirror type) {
        if (type.getKind() != TypeKind.DECLARED) {
            throw new UnresolvedException(type.toString());
        }
        return Mirrors.elementOf(type);
    }
}
