package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Keeps a field of an actor or component in step from the server to its clients. A plain write on the server is all it
 * takes. Clients get the latest value, not every value that the field passed through. Use this annotation for lasting
 * state that players must see even if they join later, such as a score or an open door.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.FIELD)
public @interface Replicated {
    /** {@return which clients may see the field} */
    Condition condition() default Condition.NONE;

    /** {@return the name of a method {@code boolean name(PlayerController viewer)} that says who may see the field} */
    String visibleIf() default "";
}
