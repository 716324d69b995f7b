package dev.onrep.internal.state;

/** The indices of the fields that every actor has, ahead of those that its classes declare. */
public final class BuiltIn {
    /** The one field whose value depends on the client that gets it. */
    public static final int AUDIENCE = 0;

    public static final int OWNER = 1;
    public static final int REPLICATES_MOVEMENT = 2;

    /** The transform: x, y, z, pitch, yaw, roll, and a count of teleports. */
    public static final int TRANSFORM = 3;

    public static final int TELEPORTS = 9;
    /** A {@link Motion} code, which travels when the transform does. */
    public static final int MOTION = 10;

    /** For an actor with an update frequency, the {@link Motion#stampOf} the look that found the transform. */
    public static final int LOOKED_AT = 11;

    /** A {@link PredictionAck}, for the owner of an actor with predicted calls. */
    public static final int PREDICTION_ACK = 12;

    public static final int COUNT = 13;

    /** A bit for each field that {@link #isTransform}. */
    public static final long TRANSFORM_BITS = (2L << LOOKED_AT) - (1L << TRANSFORM);

    private BuiltIn() {}

    public static boolean isTransform(int field) {
        return field >= TRANSFORM && field <= LOOKED_AT;
    }

    /** {@return whether the actor itself holds the field} The others are the server's remarks on it. */
    public static boolean isHeldByActor(int field) {
        return field < MOTION || field >= COUNT;
    }
}
