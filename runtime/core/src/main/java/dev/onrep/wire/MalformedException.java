package dev.onrep.wire;

/**
 * Thrown when bytes from a peer are not what any honest peer would send. It passes through generated code to the
 * runtime. Games neither throw nor catch it.
 */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Names what was wrong with the input. */
    public MalformedException(String message) {
        super(message);
    }
}
