package dev.onrep.internal.profile;

import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Span;
import java.util.List;

/** What one tick has written for a peer in one way: into packets, or into the reliable stream. */
public final class Writes {
    final Account account = new Account();
    private final Items items;

    Writes(Items items) {
        this.items = items;
    }

    /** {@return the bits booked} Books a range of an update's values. */
    public int fields(List<Span> spans, int from, int to) {
        int booked = 0;
        for (Span span : spans) {
            int bits = Math.min(to, span.to()) - Math.max(from, span.from());
            if (bits > 0) {
                account.add(items.field(span.layout(), span.field()), bits, span.to() <= to ? 1 : 0);
                booked += bits;
            }
        }
        return booked;
    }

    public void call(ClassLayout layout, int method, int bits) {
        callPart(layout, method, bits, true);
    }

    public void callPart(ClassLayout layout, int method, int bits, boolean last) {
        account.add(items.call(layout, method), bits, last ? 1 : 0);
    }

    /** Takes the bits that say which actor and which fields, and in a spawn which class. */
    public void header(ClassLayout layout, boolean spawn, int bits) {
        account.add(spawn ? items.spawns(layout) : items.updateHeaders(layout), bits, 1);
    }
}
