package dev.onrep;

import dev.onrep.internal.base.Faults;

/** How often one kind of thing has gone wrong at one field or RPC, such as a dropped call or a clamped value. Immutable. */
public final class NetFault {
    private final String member;
    private final String cause;
    private final long count;

    NetFault(Faults.Tally tally) {
        member = tally.member;
        cause = Faults.printable(tally.firstCause);
        count = tally.count;
    }

    /** {@return the field or RPC, such as {@code Fountain.serverToss}} */
    public String member() {
        return member;
    }

    /** {@return what happened the first time} */
    public String cause() {
        return cause;
    }

    /** {@return how often it has happened} */
    public long count() {
        return count;
    }

    @Override
    public String toString() {
        return member + " (" + count + "x): " + cause;
    }
}
