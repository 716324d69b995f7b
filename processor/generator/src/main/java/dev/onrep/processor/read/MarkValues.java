package dev.onrep.processor.read;

import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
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
        throw new UnresolvedException("the " + name + " of @" + annotation.getSimpleName());
    }
}
