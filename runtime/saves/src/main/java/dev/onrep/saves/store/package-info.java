/**
 * The database, and the one thread of a process that uses it. It knows rows only as text.
 *
 * <ul>
 *   <li>A record is read only under a {@link dev.onrep.saves.store.Lease}, and each write first proves that all its leases still hold.
 *   <li>A {@link dev.onrep.saves.store.Transaction} is written whole or not at all, and those of one world in their order.
 *   <li>A {@link dev.onrep.saves.store.Deletion} takes no lease, and waits until none of its records has one.
 *   <li>Whatever fails is tried again. That is safe even if the database did commit and only its answer was lost.
 *   <li>The thread never calls the game. A world polls for results.
 * </ul>
 */
package dev.onrep.saves.store;
