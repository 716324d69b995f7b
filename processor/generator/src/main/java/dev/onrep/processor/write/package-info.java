/** Turns the model into source. Nothing here can fail on a user's mistake, since reading has ruled those out. */
@NullMarked
package dev.onrep.processor.write;

import org.jspecify.annotations.NullMarked;
