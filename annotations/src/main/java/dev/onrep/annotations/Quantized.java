package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sends the floats and doubles inside a field, parameter or record component as multiples of a step. A change that
 * leaves the multiple alone sends nothing. With both bounds, a value takes the fewest bits that hold the range. Each
 * bound arrives exactly, whether or not it is a multiple, and so does zero. Use this annotation to save bandwidth on
 * numbers that need less than full precision, such as an angle or a health bar.
 *
 * <p>A field outside its bounds is clamped on its way to clients, and logged. An argument outside them throws at the
 * caller.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.PARAMETER, ElementType.RECORD_COMPONENT})
public @interface Quantized {
    /** {@return the step, such as 0.01 for centimetres in a world of metres} */
    double value();

    /** {@return the least value allowed} */
    double min() default Double.NEGATIVE_INFINITY;

    /** {@return the greatest value allowed} */
    double max() default Double.POSITIVE_INFINITY;
}
