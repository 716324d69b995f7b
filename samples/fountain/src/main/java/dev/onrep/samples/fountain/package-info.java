/** A fountain that turns, takes coins and changes its light. Start reading at {@code Fountain} and {@code Visitor}. */
@NullMarked
package dev.onrep.samples.fountain;

import org.jspecify.annotations.NullMarked;
