package dev.onrep.processor.read;

import dev.onrep.processor.model.Fill;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/** A class that may travel field by field, which it does only if no part of its state would stay behind. */
final class PlainClass {
    private final TypeElement actor;
    private final DeclaredType type;
    private final List<TypeElement> lineage;
    private final List<VariableElement> fields;

    PlainClass(TypeElement actor, DeclaredType type) {
        this.actor = actor;
        this.type = type;
        this.lineage = Lineage.classes(Mirrors.elementOf(type)).stream()
                .filter(owner -> !owner.getQualifiedName().contentEquals("java.lang.Object"))
                .toList();
        this.fields = lineage.stream()
                .flatMap(owner -> ElementFilter.fieldsIn(owner.getEnclosedElements()).stream())
                .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
                .sorted(Comparator.comparing(field -> field.getSimpleName().toString()))
                .toList();
    }

    /** Why it cannot travel, as a clause about the class. */
    Optional<String> obstacle() {
        return lineage.stream()
                .filter(JdkTypes::includes)
                .findFirst()
                .map(parent -> "it extends " + parent.getQualifiedName() + ", whose fields are not known")
                .or(() -> Construction.obstacle(actor, Mirrors.elementOf(type)))
                .or(() -> fields.isEmpty() ? Optional.of("it has no instance fields") : Optional.empty())
                .or(() -> fields.stream()
                        .flatMap(field ->
                                faultIn(field)
                                        .map(fault -> "its field " + field.getSimpleName() + " is " + fault)
                                        .stream())
                        .findFirst());
    }

    /** Its own and inherited fields, by name. */
    List<Slot> slots(Types types) {
        return fields.stream()
                .map(field -> Slot.of(field, types.asMemberOf(type, field)))
                .toList();
    }

    Optional<Fill> fill() {
        return SpareCapacity.known(fields);
    }

    Optional<Fill> suspectedFill() {
        return SpareCapacity.suspected(lineage, fields);
    }

    private Optional<String> faultIn(VariableElement field) {
        Set<Modifier> modifiers = field.getModifiers();
        List<TypeElement> heirs = lineage.subList(0, lineage.indexOf(Mirrors.ownerOf(field)));
        if (modifiers.contains(Modifier.PRIVATE)) {
            return Optional.of("private");
        }
        if (!Access.allows(actor, field) || !heirs.stream().allMatch(heir -> Access.inherits(heir, field))) {
            return Optional.of("not public");
        }
        if (modifiers.contains(Modifier.FINAL)) {
            return Optional.of("final");
        }
        if (modifiers.contains(Modifier.TRANSIENT)) {
            // Sending it could leak what was meant to stay, and leaving it out could lose what was meant to go.
            return Optional.of("transient");
        }
        return heirs.stream()
                .filter(heir -> ElementFilter.fieldsIn(heir.getEnclosedElements()).stream()
                        .anyMatch(other -> other.getSimpleName().contentEquals(field.getSimpleName())))
                .findFirst()
                .map(heir -> "hidden by another in " + heir.getSimpleName());
    }
}
