/** The game itself. It imports nothing of the renderer, so it also runs on a dedicated server and in tests. */
@NullMarked
package dev.onrep.samples.arena.rules;

import org.jspecify.annotations.NullMarked;
