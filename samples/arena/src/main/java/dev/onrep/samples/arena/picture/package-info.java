/** The window: it draws a world, and turns keys into intents. */
@NullMarked
package dev.onrep.samples.arena.picture;

import org.jspecify.annotations.NullMarked;
