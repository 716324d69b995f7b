/** A chat room in the terminal: login with a password, validated calls, whispers and a player list. */
@NullMarked
package dev.onrep.samples.chat;

import org.jspecify.annotations.NullMarked;
