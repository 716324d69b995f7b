package dev.onrep.spi;

/** A remote call whose arguments have been read, and none of whose methods has run yet. */
public final class Invocation {
    /** A call to an {@code _Implementation} method. */
    public interface Body {
        /** Runs the method. */
        void run() throws Throwable;
    }

    /** A call to a {@code _Validate} method. */
    public interface Check {
        /** {@return what the method returns} */
        boolean passes() throws Throwable;
    }

    private final Check check;
    private final Body body;

    private Invocation(Check check, Body body) {
        this.check = check;
        this.body = body;
    }

    /** {@return a call without validation} */
    public static Invocation of(Body body) {
        return new Invocation(() -> true, body);
    }

    /** {@return a call that runs only if its check passes} */
    public static Invocation validated(Check check, Body body) {
        return new Invocation(check, body);
    }

    /** Runs the call, and returns false if its validation refused it. */
    public boolean run() throws Throwable {
        if (!check.passes()) {
            return false;
        }
        body.run();
        return true;
    }

    /** Runs the call without its validation, which is for the server. */
    public void runUnchecked() throws Throwable {
        body.run();
    }
}
