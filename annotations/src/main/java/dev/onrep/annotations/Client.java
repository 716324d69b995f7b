package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an abstract method a call from the server to the client that owns the actor, where {@code name_Implementation}
 * runs with the same arguments. It runs at once where it is called if no remote client owns the actor, or if a client
 * calls it. Use this annotation to tell one player something once, such as why a purchase failed.
 *
 * <p>The method returns void, or if it is reliable a {@code CompletableFuture} of what its implementation returns.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Client {
    /** {@return whether the call always arrives, in call order; otherwise it may be lost} */
    boolean reliable() default false;

    /**
     * {@return whether this reliable call is for large data, such as a map or a save} Such calls keep order among themselves, hold
     * up nothing else, and use the bandwidth that the game leaves. A result travels in the same way.
     */
    boolean background() default false;
}
