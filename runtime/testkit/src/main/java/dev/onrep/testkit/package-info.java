/** Tests a game in virtual time. Start at {@link dev.onrep.testkit.TestSession}. */
package dev.onrep.testkit;
