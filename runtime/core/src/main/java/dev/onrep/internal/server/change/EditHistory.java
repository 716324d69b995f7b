package dev.onrep.internal.server.change;

import dev.onrep.wire.BitWriter;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.WireType;

/** The server's seam of collections: the latest edits of one field. */
public interface EditHistory {
    interface Maker {
        EditHistory make();
    }

    /** A client whose baseline is before this round needs the whole collection. */
    void restart(long round);

    void add(long round, EncodedValue previous, EncodedValue edited);

    /** {@return whether it has written the edits since a baseline} If not, the whole value is to follow what it has written. */
    boolean write(BitWriter out, WireType type, long baseline, EncodedValue whole);
}
