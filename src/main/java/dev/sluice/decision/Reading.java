package dev.sluice.decision;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one read of a trigger gave. A failure is a type of its own, so it cannot pass for zero. */
public sealed interface Reading {

    static Value of(long amount) {
        return of(BigDecimal.valueOf(amount));
    }

    static Value of(BigDecimal amount) {
        return new Value(amount, BigDecimal.ZERO, null, null);
    }

    /**
     * A number.
     *
     * @param inFlight the part of the amount that consumers already hold, which the accurate and eager Job strategies
     *     leave out; zero where the source cannot tell, or where the manifest asks for it to be counted
     * @param active the source's own verdict, where activity is not simply the amount against the activation threshold
     * @param target the target for each replica, where the source states it and the manifest does not
     */
    record Value(
            BigDecimal amount,
            BigDecimal inFlight,
            @Nullable Boolean active,
            @Nullable BigDecimal target) implements Reading {
        public Value withInFlight(long count) {
            return new Value(amount, BigDecimal.valueOf(count), active, target);
        }

        public Value withActive(boolean verdict) {
            return new Value(amount, inFlight, verdict, target);
        }

        public Value withTarget(BigDecimal stated) {
            return new Value(amount, inFlight, active, stated);
        }
    }

    /** The source answered with nothing, and the manifest allows that to count as 0. */
    record NoData() implements Reading {}

    /** The cpu or memory use of each of the target's pods. */
    record Usage(List<PodUsage> pods) implements Reading {}

    /** No reading. The cause is shown to users and stored, so it never holds a secret or a response body. */
    record Failure(Kind kind, String cause) implements Reading {

        /** What went wrong, as far as it changes what happens next. */
        public enum Kind {
            /** The source is down, slow, or gave an answer that makes no sense. */
            SOURCE,
            /** The source asked for fewer requests. */
            THROTTLED,
            /** A credential is missing or was refused. */
            CREDENTIAL,
            /** The manifest is wrong. Holds the size and never enters fallback. */
            INVALID
        }
    }
}
