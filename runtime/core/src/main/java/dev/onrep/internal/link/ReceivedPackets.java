package dev.onrep.internal.link;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.MalformedException;
import java.util.Arrays;

/** Remembers which packets were accepted, and reports each of them in the next few ticks' packets. */
final class ReceivedPackets {
    static final int WINDOW = 1024;
    static final int MAX_RUNS = 24;

    /** If this many reports in a row are lost, the peer sends the contents again, which does no harm. */
    private static final int REPEATS = 8;

    private static final int REPORTS_WHEN_IDLE = 2;
    private static final long NONE = Long.MAX_VALUE;

    /** A ring with a bit for each packet up to the largest. */
    private final long[] accepted = new long[WINDOW / Long.SIZE];

    private final long[] lowestByReport = new long[REPEATS];
    private long largest = Sequences.FIRST - 1;
    private int report;
    private int reportsOwed;

    ReceivedPackets() {
        Arrays.fill(lowestByReport, NONE);
    }

    long readSequence(BitReader in) {
        long sequence = Sequences.read(in, largest);
        if (sequence < Sequences.FIRST) {
            throw new MalformedException("a packet's number comes before the first");
        }
        return sequence;
    }

    void accept(long sequence) {
        if (sequence > largest - WINDOW) {
            for (long fresh = Math.max(largest, sequence - WINDOW) + 1; fresh < sequence; fresh++) {
                accepted[word(fresh)] &= ~(1L << fresh);
            }
            accepted[word(sequence)] |= 1L << sequence;
            largest = Math.max(largest, sequence);
            lowestByReport[report] = Math.min(lowestByReport[report], sequence);
            reportsOwed = REPORTS_WHEN_IDLE;
        }
    }

    /** Whether a packet should go out even if it has nothing else to carry. */
    boolean owesReport() {
        return reportsOwed > 0;
    }

    /** Writes runs of accepted packets and the gaps between them, from the newest down. */
    void writeAcks(BitWriter out) {
        long floor = NONE;
        for (long lowest : lowestByReport) {
            floor = Math.min(floor, lowest);
        }
        out.writeBoolean(floor != NONE);
        if (floor == NONE) {
            return;
        }
        floor = Math.max(floor, largest - WINDOW + 1);
        out.writeBits(largest, Sequences.BITS);
        long top = largest;
        for (int runs = 1; ; runs++) {
            long below = skip(top, floor, true);
            out.writeSmall((int) (top - below - 1));
            top = skip(below, floor, false);
            boolean more = top >= floor && runs < MAX_RUNS;
            out.writeBoolean(more);
            if (!more) {
                return;
            }
            out.writeSmall((int) (below - top - 1));
        }
    }

    /** Ends a tick in which acks were written. */
    void reported() {
        report = (report + 1) % REPEATS;
        lowestByReport[report] = NONE;
        reportsOwed = Math.max(0, reportsOwed - 1);
    }

    private long skip(long from, long floor, boolean whileAccepted) {
        long sequence = from;
        while (sequence >= floor && ((accepted[word(sequence)] & (1L << sequence)) != 0) == whileAccepted) {
            sequence--;
        }
        return sequence;
    }

    private static int word(long sequence) {
        return ((int) sequence & (WINDOW - 1)) / Long.SIZE;
    }
}
