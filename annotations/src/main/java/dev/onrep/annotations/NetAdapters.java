package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names classes whose {@link ToNet} and {@link FromNet} methods let further types replicate. They apply to all that is
 * sent by the annotated class and its subclasses, or by the classes of the annotated package. Use this annotation when
 * a field or a call has a type that OnRep cannot send by itself, such as an engine's collection.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.PACKAGE})
public @interface NetAdapters {
    /** {@return the classes, of which the first wins if two adapt the same type} */
    Class<?>[] value();
}
