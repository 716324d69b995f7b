/** Worlds, actors and the gameplay classes. Start at {@link dev.onrep.NetWorld} and {@link dev.onrep.Actor}. */
package dev.onrep;
