/**
 * Keeps a copy of each actor's fields, and finds what the game has changed.
 *
 * <p>Each actor, and each component that was added to one, has a {@link TrackedActor} and a row in a {@link Page}. The row has
 * every field's value as it travels, and a {@link Stamps stamp} that says in which {@link Round} it last changed. There is one
 * row for all clients. Of its past, only the {@link RecentSteps} and the latest edits of collections are kept.
 *
 * <ul>
 *   <li>Only this package writes a row, and it does not between {@link ChangeScanner#freeze} and the end of sending.
 *   <li>All fields of a row, with those of the actor's components, are from one moment.
 *   <li>What the game does to an actor between two rounds is only noted, by {@link ActorEvents}. It counts from the next round
 *       on.
 *   <li>An awake actor that no client holds is not compared, so its row may be old. {@link ChangeScanner#isCurrent} says
 *       whether it may be sent.
 * </ul>
 */
package dev.onrep.internal.server.change;
