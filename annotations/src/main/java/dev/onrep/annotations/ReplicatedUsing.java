package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Replicates a field as {@link Replicated} does, and calls a method on each client when its value changes there. The
 * callback runs after every field of the same update has been assigned. Use this annotation when a client must react to
 * a change, for example by playing a sound or redrawing a health bar.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface ReplicatedUsing {
    /** {@return the name of a void method that takes nothing, a copy of the previous value, or a collection's changes} */
    String value();

    /** {@return which clients may see the field} */
    Condition condition() default Condition.NONE;

    /** {@return the name of a method {@code boolean name(PlayerController viewer)} that says who may see the field} */
    String visibleIf() default "";

    /** {@return whether the authority calls the method too, at the end of the tick, so that a host sees what guests see} */
    boolean onServer() default false;
}
