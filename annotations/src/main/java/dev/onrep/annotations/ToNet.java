package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method that takes a value of your type and returns it as a type that replicates. It never gets null,
 * and never returns it. It runs each time the value is compared, so it changes nothing. See {@link NetAdapters}. Use
 * this annotation when you write an adapter for a type that OnRep cannot send by itself, such as a class from a
 * library.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface ToNet {}
