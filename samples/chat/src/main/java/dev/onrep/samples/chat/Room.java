package dev.onrep.samples.chat;

import dev.onrep.Level;

/** The server's password, which may be empty. It is a service, so it lives in no actor and cannot replicate. */
record Room(String password) {
    static final Level LEVEL = Level.builder("room").gameMode(ChatMode.class).build();
}
