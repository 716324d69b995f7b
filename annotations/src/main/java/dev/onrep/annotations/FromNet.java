package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that undoes a {@link ToNet} method of the same class. It takes the value that travelled and
 * returns one of your type. For final fields, it takes the object to fill as a second parameter. A type may have both
 * forms. The value may come from a hostile client; throw to refuse it. Use this annotation when you write an adapter,
 * to rebuild your type on the side that receives it.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface FromNet {}
