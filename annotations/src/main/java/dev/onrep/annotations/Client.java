package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an abstract void method a call from the server to the client that owns the actor, where
 * {@code name_Implementation} runs with the same arguments. It runs at once where it is called if no remote client owns
 * the actor, or if a client calls it.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Client {
    /** {@return whether the call always arrives, in call order; otherwise it may be lost} */
    boolean reliable() default false;
}
