/** Lets libGDX's collections and matrices replicate. */
@NullMarked
package dev.onrep.gdx;

import org.jspecify.annotations.NullMarked;
