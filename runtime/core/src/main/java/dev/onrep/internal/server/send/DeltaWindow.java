package dev.onrep.internal.server.send;

import dev.onrep.internal.protocol.DeltaBase;
import dev.onrep.internal.protocol.LowBits;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.server.change.Page;
import dev.onrep.internal.server.change.RecentSteps;
import dev.onrep.internal.server.change.Round;
import dev.onrep.internal.server.change.Stamps;
import dev.onrep.internal.server.channel.DeltaDepth;
import dev.onrep.internal.server.visibility.FieldFilter;

/**
 * Works out which earlier states of an actor one update must suit, and how many low bits each number then needs.
 *
 * <p>An actor's <em>states</em> are the rounds in which something changed that the client may see, so the window tells nothing of hidden
 * fields. A moving actor's update suits the last two, and a guess from any two of the last three.
 */
final class DeltaWindow {
    /** The bits of a result of {@link #widths} that hold each of the two widths. */
    static final int WIDTH_BITS = 8;

    static final int BOTH_WHOLE = LowBits.WHOLE | (LowBits.WHOLE << WIDTH_BITS);

    private final Round round;
    private final int protocol;

    /** The {@link Page#changeRounds} of the fields that may have changed lately. */
    private final int[] roundsOf = new int[Long.SIZE];

    /** For the last three states, a bit for each round that came after it. */
    private final int[] roundsAfter = new int[3];

    /** How far a field has moved in its last changes: none, one, two and so on. */
    private final long[] moved = new long[RecentSteps.KEPT + 1];

    // The ratios for a guess from two of the last three states, of which 1 is the latest.
    private int ratio12;
    private int ratio13;

    private int ratio23;

    private long base;
    private long fields;
    private boolean knowsStates;
    private boolean fresh;
    private int age;
    private int guessAge;

    DeltaWindow(Round round, int protocol) {
        this.protocol = protocol;
        this.round = round;
    }

    /** Chooses the window of an update for a client with a baseline, a filter and a {@link DeltaDepth}. */
    void choose(Page page, int row, long baseline, FieldFilter filter, int depth) {
        long now = round.number();
        base = baseline;
        fresh = false;
        age = 0;
        guessAge = 0;
        knowsStates = filter.isPlain() && page.fieldCount < Long.SIZE && !page.hasComponentHistory(row);
        if (!knowsStates) {
            return;
        }
        long visible = page.layout.seenBy(filter.audience())
                & page.layout.at(protocol).firstFields()
                & (page.replicatesMovement(row) ? -1 : ~BuiltIn.TRANSFORM_BITS);
        long recent = page.mayHaveChanged(row) & visible;
        int states = 0;
        int withPresent = 0;
        int ofTransform = 0;
        int usable = -1;
        for (long left = recent; left != 0; left &= left - 1) {
            int field = Long.numberOfTrailingZeros(left);
            int rounds = page.changeRounds(row, field, now);
            roundsOf[field] = rounds;
            states |= rounds;
            withPresent |= rounds & -(rounds & 1);
            ofTransform |= BuiltIn.isTransform(field) ? rounds : 0;
            // The states from before the transform was shown or hidden were counted in another way.
            usable = field == BuiltIn.REPLICATES_MOVEMENT ? Integer.lowestOneBit(rounds) - 1 : usable;
        }
        fresh = (states & 1) != 0;
        if (fresh && depth != DeltaDepth.FULL) {
            int earlier = states & usable & ~1;
            int last = Integer.lowestOneBit(earlier);
            narrow(earlier, (withPresent & last) != 0 || (ofTransform & (last | 1)) != 0, depth);
        }
        fields = base < now - Page.RECENT_ROUNDS ? -1 : 0;
        int afterBase = (1 << Math.min(now - base, Page.RECENT_ROUNDS)) - 1;
        for (long left = recent; left != 0; left &= left - 1) {
            fields |= (roundsOf[Long.numberOfTrailingZeros(left)] & afterBase) == 0 ? 0 : left & -left;
        }
    }

    private void narrow(int earlier, boolean isMoving, int depth) {
        int left = earlier;
        for (int i = 0; i < roundsAfter.length; i++, left &= left - 1) {
            roundsAfter[i] = Integer.lowestOneBit(left) - 1;
        }
        int oldest = ageOf(isMoving || depth == DeltaDepth.TWO ? 1 : 0);
        boolean guesses = isMoving && ageOf(2) <= LowBits.MOST_AGE;
        if (guesses || (oldest <= LowBits.MOST_AGE && round.number() - oldest > base)) {
            age = oldest;
            base = Math.max(base, round.number() - oldest);
        }
        if (guesses) {
            guessAge = ageOf(2);
            ratio12 = ratio(0, 1);
            ratio13 = ratio(0, 2);

            ratio23 = ratio(1, 2);
        }
    }

    private int ageOf(int state) {
        return Integer.bitCount(roundsAfter[state]);
    }

    private int ratio(int later, int earlier) {
        return LowBits.ratio(ageOf(later), ageOf(earlier) - ageOf(later));
    }

    /** Returns the round whose state, or a later one, the update suits. */
    long base() {
        return base;
    }

    /** Returns a bit for each field that the update holds, or -1 if only {@link UpdateEncoder#select} can tell. */
    long fields() {
        return knowsStates ? fields : -1;
    }

    /** Returns whether the client may see no change of this round, so that the update only repeats what was sent before. */
    boolean isRepeat() {
        return knowsStates && !fresh;
    }

    /** Returns the {@link DeltaBase#code}. */
    int code() {
        return DeltaBase.code(fresh, age, guessAge);
    }

    /** Returns two counts of the low bits that a number needs: from the client's value in the low byte, and from its guess in the next. */
    int widths(Page page, int row, int field) {
        long baseAge = round.number() - base;
        int rounds = fields() == -1 ? page.changeRounds(row, field, round.number()) : roundsOf[field];
        int sinceBase =
                baseAge > Page.RECENT_ROUNDS ? Integer.MAX_VALUE : Integer.bitCount(rounds & ((1 << baseAge) - 1));
        if (sinceBase > RecentSteps.KEPT) {
            return Math.min(LowBits.WHOLE, Stamps.lowBitsSince(page.stamp(row, field), base))
                    | (LowBits.WHOLE << WIDTH_BITS);
        }
        int count = guessAge == 0 ? sinceBase : Integer.bitCount(rounds & roundsAfter[2]);
        long spread = 0;
        for (int back = 0; back < count; back++) {
            int step = page.steps.step(row, field, back);
            if (step == RecentSteps.UNKNOWN) {
                return (back < sinceBase ? LowBits.WHOLE : LowBits.widthOf(spread)) | (LowBits.WHOLE << WIDTH_BITS);
            }
            moved[back + 1] = moved[back] + step;
            spread |= back < sinceBase ? LowBits.spread(moved[back + 1]) : 0;
        }
        return LowBits.widthOf(spread) | ((guessAge == 0 ? LowBits.WHOLE : guessWidth(rounds)) << WIDTH_BITS);
    }

    private int guessWidth(int rounds) {
        long since1 = moved[Integer.bitCount(rounds & roundsAfter[0])];
        long since2 = moved[Integer.bitCount(rounds & roundsAfter[1])];
        long since3 = moved[Integer.bitCount(rounds & roundsAfter[2])];

        return LowBits.widthOf(
                miss(since1, since2, ratio12) | miss(since1, since3, ratio13) | miss(since2, since3, ratio23));
    }

    private static long miss(long sinceLater, long sinceEarlier, int ratio) {
        return LowBits.spread(sinceLater - LowBits.extrapolate(sinceEarlier - sinceLater, ratio));
    }
}
