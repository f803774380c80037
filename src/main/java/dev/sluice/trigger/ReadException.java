package dev.sluice.trigger;

import dev.sluice.decision.Reading.Failure.Kind;

/** An expected failure of a read, in words for users. It has no stack trace, since a dead source fails often. */
public final class ReadException extends RuntimeException {

    private final Kind kind;

    public ReadException(Kind kind, String message) {
        super(message, null, false, false);
        this.kind = kind;
    }

    public static ReadException source(String message) {
        return new ReadException(Kind.SOURCE, message);
    }

    public static ReadException throttled(String message) {
        return new ReadException(Kind.THROTTLED, message);
    }

    public static ReadException credential(String message) {
        return new ReadException(Kind.CREDENTIAL, message);
    }

    public static ReadException invalid(String message) {
        return new ReadException(Kind.INVALID, message);
    }

    public Kind kind() {
        return kind;
    }
}
