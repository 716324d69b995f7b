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

    /** An {@link Answer}, for the owner of an actor with predicted calls. */
    public static final int ANSWER = 11;

    public static final int COUNT = 12;

    private BuiltIn() {}

    public static boolean isTransform(int field) {
        return field >= TRANSFORM && field <= MOTION;
    }

    /** {@return whether the actor itself holds the field} The others are the server's remarks on it. */
    public static boolean isHeldByActor(int field) {
        return field != MOTION && field != ANSWER;
    }
}
