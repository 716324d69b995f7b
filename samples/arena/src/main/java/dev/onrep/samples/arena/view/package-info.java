/** The window: it draws a world, and turns keys into intents. */
@NullMarked
package dev.onrep.samples.arena.view;

import org.jspecify.annotations.NullMarked;
