/** Turns the compiler's elements into the model, and reports whatever would not work. */
@NullMarked
package dev.onrep.processor.read;

import org.jspecify.annotations.NullMarked;
