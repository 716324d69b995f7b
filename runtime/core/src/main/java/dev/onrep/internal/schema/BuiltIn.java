package dev.onrep.internal.schema;

/** The indices of the fields that every actor has, ahead of those that its classes declare. */
public final class BuiltIn {
    /** The {@link Audience} of the receiving client. It is the one field whose value differs between clients. */
    public static final int AUDIENCE = 0;

    public static final int OWNER = 1;
    public static final int REPLICATES_MOVEMENT = 2;

    /** The first of x, y, z, pitch, yaw and roll. */
    public static final int TRANSFORM = 3;

    /** How often the actor has teleported or changed its parent. A client does not interpolate between two states that differ in this. */
    public static final int TELEPORTS = 9;

    /** The id of the actor that the transform is relative to, or 0. */
    public static final int PARENT = 10;

    /** Whether the actor is moving, and how often the server samples its transform. */
    public static final int MOTION = 11;

    /** For an actor with an update frequency, when the server sampled the transform. */
    public static final int SAMPLED_AT = 12;

    /** For the owner of an actor with predicted calls, how many of its calls the server has taken. */
    public static final int PREDICTION_ACK = 13;

    /** For an actor that clients may resimulate, what they need for that besides its fields. */
    public static final int RESIMULATION = 14;

    public static final int COUNT = 15;

    /** The ints that the primitives among the {@link #isHeldByActor held} built-in fields take in a row. */
    public static final int HELD_INTS = 11;

    /** A bit for each field that {@link #isTransform}. */
    public static final long TRANSFORM_BITS = (2L << SAMPLED_AT) - (1L << TRANSFORM);

    /** A bit for each of the first 64 fields that {@link #isHeldByActor}. */
    public static final long HELD_BITS = ~((1L << COUNT) - (1L << MOTION));

    private BuiltIn() {}

    /** {@return whether a field travels only with the spawn, unless the actor's movement replicates} */
    public static boolean isTransform(int field) {
        return field >= TRANSFORM && field <= SAMPLED_AT;
    }

    /** {@return whether the actor itself holds a field} The server works out the others. */
    public static boolean isHeldByActor(int field) {
        return field < MOTION || field >= COUNT;
    }
}
