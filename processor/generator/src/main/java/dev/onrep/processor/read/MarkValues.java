package dev.onrep.processor.read;

import dev.onrep.processor.model.JavaType;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** The values of one use of an annotation, with its defaults. */
record MarkValues(AnnotationMirror mirror) {
    /** What javac gives in place of a constant that it cannot resolve. */
    private static final String ERRONEOUS = "<error>";

    boolean flag(String name) {
        return value(name, Boolean.class);
    }

    boolean isGiven(String name) {
        return mirror.getElementValues().keySet().stream()
                .anyMatch(method -> method.getSimpleName().contentEquals(name));
    }

    double number(String name) {
        return value(name, Number.class).doubleValue();
    }

    long whole(String name) {
        return value(name, Number.class).longValue();
    }

    TypeMirror type(String name) {
        return value(name, TypeMirror.class);
    }

    /** The elements of an array. */
    <T> List<T> all(String name, Class<T> type) {
        List<?> values = value(name, List.class);
        return values.stream()
                .map(each -> ((AnnotationValue) each).getValue())
                .map(each -> {
                    if (!type.isInstance(each)) {
                        throw unresolved(name);
                    }
                    return type.cast(each);
                })
                .toList();
    }

    /** The classes in an array of class literals. A primitive or array among them is left out. */
    List<TypeElement> classes(String name) {
        return all(name, TypeMirror.class).stream()
                .filter(type -> Mirrors.typeOf(type) instanceof JavaType.Declared)
                .map(Mirrors::elementOf)
                .toList();
    }

    String text(String name) {
        return value(name, String.class);
    }

    String constant(String name) {
        return value(name, VariableElement.class).getSimpleName().toString();
    }

    private <T> T value(String name, Class<T> type) {
        Element annotation = mirror.getAnnotationType().asElement();
        for (ExecutableElement method : ElementFilter.methodsIn(annotation.getEnclosedElements())) {
            if (method.getSimpleName().contentEquals(name)) {
                AnnotationValue given = mirror.getElementValues().get(method);
                AnnotationValue value = given != null ? given : method.getDefaultValue();
                if (value != null && type.isInstance(value.getValue()) && !ERRONEOUS.equals(value.getValue())) {
                    return type.cast(value.getValue());
                }
            }
        }
        throw unresolved(name);
    }

    private UnresolvedException unresolved(String name) {
        return new UnresolvedException(
                "the " + name + " of @" + mirror.getAnnotationType().asElement().getSimpleName());
    }
}
