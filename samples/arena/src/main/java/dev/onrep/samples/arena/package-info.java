/** A top-down shooter: the command line, and the ways to open a world. */
@NullMarked
package dev.onrep.samples.arena;

import org.jspecify.annotations.NullMarked;
