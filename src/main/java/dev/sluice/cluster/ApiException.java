package dev.sluice.cluster;

/** A request that the API server refused, or that got no answer. The message is fit to show to users. */
public final class ApiException extends RuntimeException {

    /** The request may or may not have taken effect. */
    static final int NO_ANSWER = 0;

    /** The request was held back because this replica may not write. */
    static final int NOT_SENT = -1;

    static final int BAD_REQUEST = 400;
    static final int NOT_FOUND = 404;
    static final int CONFLICT = 409;

    private final int code;

    ApiException(int code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }

    ApiException saying(String message) {
        return new ApiException(code, message);
    }

    public boolean notFound() {
        return code == NOT_FOUND;
    }

    public boolean conflict() {
        return code == CONFLICT;
    }

    /** A quota's own bookkeeping can conflict too, and then nothing was created. */
    boolean alreadyExists() {
        return conflict() && getMessage().endsWith("already exists");
    }

    public boolean notSent() {
        return code == NOT_SENT;
    }

    /** Whether the fault is the server's or the network's, so that the same request may yet succeed, or already has. */
    public boolean passing() {
        return code == NO_ANSWER || code == 429 || code >= 500;
    }
}
