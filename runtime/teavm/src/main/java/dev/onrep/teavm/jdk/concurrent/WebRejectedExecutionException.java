package dev.onrep.teavm.jdk.concurrent;

/** Stands in for {@code RejectedExecutionException}. */
public class WebRejectedExecutionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WebRejectedExecutionException(String message) {
        super(message);
    }
}
