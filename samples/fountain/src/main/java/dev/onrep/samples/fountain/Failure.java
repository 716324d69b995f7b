package dev.onrep.samples.fountain;

/** Ends the program with one line for the user and an exit status. */
final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    final int status;

    private Failure(String message, int status) {
        super(message);
        this.status = status;
    }

    static Failure of(String message) {
        return new Failure(message, 1);
    }

    static Failure usage(String message) {
        return new Failure(message, 2);
    }
}
