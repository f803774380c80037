package dev.sluice.trigger;

import dev.sluice.decision.Reading.Failure;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.net.OutboundException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;

/** Turns whatever a source threw into a failure that is safe to show. */
final class Failures {

    private static final int MAX_CAUSES = 12;

    private Failures() {}

    static Failure describe(Throwable thrown, List<String> hidden) {
        Failure failure = classify(thrown);
        return new Failure(failure.kind(), Redaction.scrub(failure.cause(), hidden));
    }

    static Duration retryAfter(Throwable thrown) {
        for (Throwable cause : chain(thrown)) {
            if (cause instanceof OutboundException e) {
                return e.retryAfter();
            }
        }
        return Duration.ZERO;
    }

    /** Client libraries wrap what Sluice's own transport threw, so the whole chain is searched. */
    private static List<Throwable> chain(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .toList();
    }

    private static Failure classify(Throwable thrown) {
        Throwable innermost = thrown;
        for (Throwable cause : chain(thrown)) {
            String message = String.valueOf(cause.getMessage());
            Failure known = switch (cause) {
                case ReadException e -> new Failure(e.kind(), message);
                case OutboundException e -> new Failure(kind(e), message);
                case UnknownHostException _ -> new Failure(Kind.SOURCE, "cannot resolve " + message);
                // The messages of these quote the answer.
                case StreamConstraintsException _ ->
                    new Failure(Kind.SOURCE, "the answer is too large or too deeply nested");
                case JacksonException _ -> new Failure(Kind.SOURCE, "the answer is not in the expected format");
                case NumberFormatException _ -> new Failure(Kind.SOURCE, "the answer is not a number");
                default -> null;
            };
            if (known != null) {
                return known;
            }
            innermost = cause.getMessage() == null ? innermost : cause;
        }
        return new Failure(
                Kind.SOURCE,
                innermost.getMessage() == null ? innermost.getClass().getSimpleName() : innermost.getMessage());
    }

    private static Kind kind(OutboundException failure) {
        return switch (failure.kind()) {
            case FAILED, TIMED_OUT -> Kind.SOURCE;
            case DENIED -> Kind.CREDENTIAL;
            case THROTTLED -> Kind.THROTTLED;
            case REFUSED -> Kind.INVALID;
        };
    }
}
