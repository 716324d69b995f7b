package dev.onrep.internal.protocol;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.MalformedException;

/**
 * What an update in a packet needs the client to hold already. Ages count the rounds back from the update's own.
 *
 * @param fresh whether the actor has visibly changed in this very round, which makes this state one that later updates may build on
 * @param age the client's last state must be no older than this; with 0, any state that the server knows it to have will do
 * @param guessAge the state before that must be no older than this; with 0, no number is guessed
 */
public record DeltaBase(boolean fresh, int age, int guessAge) {
    /** The width of a {@link #code}. */
    public static final int CODE_BITS = 9;

    private static final int AGE_BITS = 4;

    /** {@return the three parts as one number} */
    public static int code(boolean fresh, int age, int guessAge) {
        return (fresh ? 1 : 0) | (age << 1) | (guessAge << (1 + AGE_BITS));
    }

    public static DeltaBase of(int code) {
        return new DeltaBase((code & 1) != 0, (code >> 1) & LowBits.MOST_AGE, code >> (1 + AGE_BITS));
    }

    public static DeltaBase read(BitReader in) {
        boolean fresh = in.readBoolean();
        int age = fresh ? in.readSmall() : 0;
        int beyond = age > 0 ? in.readSmall() : 0;
        if (age + beyond > LowBits.MOST_AGE) {
            throw new MalformedException(
                    "an update builds on a state that is over " + LowBits.MOST_AGE + " rounds old");
        }
        return new DeltaBase(fresh, age, beyond == 0 ? 0 : age + beyond);
    }

    public void write(BitWriter out) {
        out.writeBoolean(fresh);
        if (fresh) {
            out.writeSmall(age);
        }
        if (age > 0) {
            out.writeSmall(Math.max(0, guessAge - age));
        }
    }

    /** {@return the age of the oldest state that is needed, or 0} */
    public int oldestAge() {
        return Math.max(age, guessAge);
    }
}
