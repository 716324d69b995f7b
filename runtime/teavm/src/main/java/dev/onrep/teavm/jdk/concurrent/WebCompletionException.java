package dev.onrep.teavm.jdk.concurrent;

/** Stands in for {@code CompletionException}. */
public class WebCompletionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WebCompletionException(Throwable cause) {
        super(cause);
    }

    public WebCompletionException(String message, Throwable cause) {
        super(message, cause);
    }
}
