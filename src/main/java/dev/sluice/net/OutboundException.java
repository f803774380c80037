package dev.sluice.net;

import java.io.IOException;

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

    public OutboundException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
