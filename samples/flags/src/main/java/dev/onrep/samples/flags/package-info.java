/** Reads the command line of every sample in the same way. */
@NullMarked
package dev.onrep.samples.flags;

import org.jspecify.annotations.NullMarked;
