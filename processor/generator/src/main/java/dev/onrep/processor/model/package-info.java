/** What is known of an actor class once it has been checked: plain values, free of the compiler and of JavaPoet. */
@NullMarked
package dev.onrep.processor.model;

import org.jspecify.annotations.NullMarked;
