package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Sends the whole numbers in a field, parameter or record component in the fewest bits that hold a range. It reaches
 * numbers at any depth, unless they have a range of their own. A value outside it is clamped in a field, and thrown at
 * the caller of an RPC. Use this annotation for a number with known bounds, such as an inventory slot, to save bits and
 * to keep a client from sending any other.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.PARAMETER, ElementType.RECORD_COMPONENT})
public @interface Range {
    /** {@return the least value} */
    long min();

    /** {@return the greatest value} */
    long max();
}
