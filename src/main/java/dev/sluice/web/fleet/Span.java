package dev.sluice.web.fleet;

import dev.sluice.decision.Reason;
import dev.sluice.history.DecisionFilter;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** A stretch of time that a caller asked about. */
public record Span(Instant from, Instant to) {

    private static final Instant LATEST = Instant.parse("2200-01-01T00:00:00Z");

    public Span {
        if (from.isBefore(Instant.EPOCH) || to.isAfter(LATEST)) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "Times must lie between 1970 and 2200.");
        }
        if (!from.isBefore(to)) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "The parameter from must be earlier than to.");
        }
    }

    /** Without an end it runs until now, and without a start it has the given length. */
    public static Span of(@Nullable Instant from, @Nullable Instant to, Duration length) {
        Instant end = to == null ? Instant.now() : to;
        return new Span(from == null ? end.minus(length) : from, end);
    }

    /** Without a start it reaches back as far as history does. */
    public static Span open(@Nullable Instant from, @Nullable Instant to) {
        return new Span(from == null ? Instant.EPOCH : from, to == null ? LATEST : to);
    }

    public DecisionFilter decisions(Set<Reason> reasons, boolean changesOnly, boolean troubleOnly) {
        // An empty item, as in "reason=Woke,", arrives as null.
        Set<Reason> named = reasons.stream().filter(Objects::nonNull).collect(Collectors.toSet());
        return new DecisionFilter(from, to, named, changesOnly, troubleOnly);
    }
}
