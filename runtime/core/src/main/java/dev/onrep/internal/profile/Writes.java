package dev.onrep.internal.profile;

import dev.onrep.internal.state.ClassLayout;

/** What one tick has written for a peer in one way: into packets, or into the reliable stream. */
public final class Writes {
    final Account account = new Account();
    private final Items items;

    Writes(Items items) {
        this.items = items;
    }

    public void field(ClassLayout layout, int field, int bits) {
        account.add(items.field(layout, field), bits, 1);
    }

    public void call(ClassLayout layout, int method, int bits) {
        account.add(items.call(layout, method), bits, 1);
    }

    /** Takes the bits that say which actor and which fields, and in a spawn which class. */
    public void header(ClassLayout layout, boolean spawn, int bits) {
        account.add(spawn ? items.spawns(layout) : items.updateHeaders(layout), bits, 1);
    }
}
