/**
 * Copies of actors' fields, and the comparison that finds what has changed. The server's rows, a client's replicas,
 * {@code onServer} callbacks and recordings all use it. Saves need only to know whether an object has changed, so
 * {@code spi.module.ChangeWatch} runs the same generated {@code compare} over lighter copies of its own.
 *
 * <p>{@link FieldValues} keeps each field twice: as last seen in the object, and as it travels. {@link ChangeDetector} brings
 * both up to date. {@link DirtyMaskScanner} is a fast twin of its first step, for many actors at once.
 * {@link PendingCallbacks} turns the changes that are found into calls of the game's callbacks.
 *
 * <ul>
 *   <li>Two values are equal if they encode alike, so a change below a field's quantization is no change.
 *   <li>A value that cannot be encoded leaves the one before in place, and is tried again in the next comparison.
 * </ul>
 */
package dev.onrep.internal.state;
