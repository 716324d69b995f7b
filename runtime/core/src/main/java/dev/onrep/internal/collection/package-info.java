/**
 * The edits of lists, arrays, sets and maps: finding them, sending them and reporting them to callbacks.
 *
 * <p>{@link Differ} compares a live collection with its {@link Mirror}, and gives {@link Edit}s. {@link EditHistory} keeps the
 * latest on the server. {@link EditedValue} and {@link Splicer} apply them to an encoded value, and {@link LiveEditor} to the
 * game's own collection. {@link EntryReporter} works out the changes that a callback is given.
 *
 * <ul>
 *   <li>Applying the edits to the old encoding gives exactly the encoding of the new value.
 *   <li>In a set or map that keeps its order, a key is added or moved only to the end, as in a {@code LinkedHashMap}.
 *   <li>Edits are never kept or sent if they would take more room than the whole collection.
 * </ul>
 */
package dev.onrep.internal.collection;
