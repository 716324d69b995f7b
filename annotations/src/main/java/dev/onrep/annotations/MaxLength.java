package dev.onrep.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Bounds the length of a string, array, list, set or map, but not of those inside it. A longer one is cut short in a
 * field, thrown at the caller of an RPC, and refused if a client sends it. Use this annotation to limit what a player
 * can send, such as a name or a line of chat.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.FIELD, ElementType.PARAMETER, ElementType.RECORD_COMPONENT})
public @interface MaxLength {
    /** {@return the greatest length, which for a string is in {@code char}s} */
    int value();
}
