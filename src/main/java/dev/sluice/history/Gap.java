package dev.sluice.history;

import java.time.Instant;

/** A span for which nothing is known. */
public record Gap(Instant from, Instant to, Cause cause) {

    /** Why nothing is known. */
    public enum Cause {
        /** No replica was evaluating the resource, or the one that was ended before it stored its readings. */
        NOT_RUNNING,
        /** Scaling went on, but the database could not take the records. */
        DROPPED
    }
}
