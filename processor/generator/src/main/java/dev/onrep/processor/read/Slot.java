package dev.onrep.processor.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Types;

/**
 * Something that holds a value which travels: a field, a parameter or a record's component.
 *
 * @param type with the type arguments of its owner filled in
 * @param declarations the elements on which its options may be found
 */
record Slot(String name, TypeMirror type, List<Element> declarations) {
    static Slot of(VariableElement variable, TypeMirror type) {
        return new Slot(variable.getSimpleName().toString(), type, List.of(variable));
    }

    /** Options land on a component and on its field, but from a class file a compiler may show only one of the two. */
    static List<Slot> componentsOf(Types types, DeclaredType record) {
        TypeElement element = Mirrors.elementOf(record);
        List<Slot> slots = new ArrayList<>();
        for (RecordComponentElement component : element.getRecordComponents()) {
            String name = component.getSimpleName().toString();
            List<Element> declarations = new ArrayList<>(List.of(component));
            ElementFilter.fieldsIn(element.getEnclosedElements()).stream()
                    .filter(field -> field.getSimpleName().contentEquals(name))
                    .forEach(declarations::add);
            TypeMirror type = element.getTypeParameters().isEmpty()
                    ? component.asType()
                    : ((ExecutableType) types.asMemberOf(record, component.getAccessor())).getReturnType();
            slots.add(new Slot(name, type, declarations));
        }
        return slots;
    }

    Optional<MarkValues> option(Mark mark) {
        return declarations.stream()
                .flatMap(declaration -> mark.on(declaration).stream())
                .findFirst();
    }
}
