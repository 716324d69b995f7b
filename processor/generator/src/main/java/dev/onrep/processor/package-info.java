/** The entry point, which takes each actor class through {@code read} and then {@code write}. */
@NullMarked
package dev.onrep.processor;

import org.jspecify.annotations.NullMarked;
