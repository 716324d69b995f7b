package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an actor or component class for the annotation processor. Each one that is spawned, added, placed in a level or
 * has annotated members needs it; it is not inherited. Put it on each actor or component class that you write.
 *
 * <p>A class with remote calls is abstract, and {@code spawn} creates a generated subclass that routes them. Spawning
 * needs a constructor without arguments that is not private.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface NetClass {}
