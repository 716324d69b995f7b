package dev.onrep.internal.profile;

import dev.onrep.internal.state.ClassLayout;

/** What one tick has written for a peer in one way: into packets, or into the reliable stream. */
public final class Writes {
    final Account account = new Account();
    private final Items items;

    Writes(Items items) {
        this.items = items;
    }

    /** {@return the bits booked} Books a range of an update's values, in which {@code spans} has each field and its end. */
    public int fields(ClassLayout layout, int[] spans, int from, int to) {
        int booked = 0;
        for (int i = 0; i < spans.length; i += 2) {
            int bits = Math.min(to, spans[i + 1]) - Math.max(from, i == 0 ? 0 : spans[i - 1]);
            if (bits > 0) {
                account.add(items.field(layout, spans[i]), bits, spans[i + 1] <= to ? 1 : 0);
                booked += bits;
            }
        }
        return booked;
    }

    public void call(ClassLayout layout, int method, int bits) {
        account.add(items.call(layout, method), bits, 1);
    }

    /** Takes the bits that say which actor and which fields, and in a spawn which class. */
    public void header(ClassLayout layout, boolean spawn, int bits) {
        account.add(spawn ? items.spawns(layout) : items.updateHeaders(layout), bits, 1);
    }
}
