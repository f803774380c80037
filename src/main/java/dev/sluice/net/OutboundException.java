package dev.sluice.net;

import java.io.IOException;
import java.time.Duration;

/**
 * An expected failure to get an answer. The message is for users: it names a host and port at most, never a URL's
 * user-info, path or query, nor anything from a response body. It has no stack trace, since a dead source fails often.
 */
public final class OutboundException extends IOException {

    /** What went wrong. */
    public enum Kind {
        /** No answer, or one that cannot be used. */
        FAILED,
        TIMED_OUT,
        /** HTTP 401 or 403. */
        DENIED,
        /** HTTP 429. */
        THROTTLED,
        /** Sluice will not send this request, such as one to a metadata address. */
        REFUSED
    }

    private final Kind kind;
    private final Duration retryAfter;

    public OutboundException(Kind kind, String message) {
        this(kind, message, Duration.ZERO);
    }

    OutboundException(Kind kind, String message, Duration retryAfter) {
        super(message);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    /** How long the server asked to be left alone; zero if it did not say. */
    public Duration retryAfter() {
        return retryAfter;
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
