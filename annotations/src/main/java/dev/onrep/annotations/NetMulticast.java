package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes an abstract void method a call that runs {@code name_Implementation} on the server and on every client that
 * holds the actor. Clients that join later never see it. Called on a client it runs only there. Use this annotation for
 * a passing event that the players nearby should see or hear, such as an explosion.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface NetMulticast {
    /** {@return whether the call always arrives, in call order; otherwise it may be lost} */
    boolean reliable() default false;

    /**
     * {@return whether this reliable call is for large data, such as a map or a save} Such calls keep order among themselves, hold
     * up nothing else, and use the bandwidth that the game leaves.
     */
    boolean background() default false;
}
