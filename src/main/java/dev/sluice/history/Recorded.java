package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Reason;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One entry in a resource's record, as a replay needs it. */
public sealed interface Recorded {

    Instant time();

    /** The decision state was seeded afresh. See {@link Recorder#seeded}. */
    record Seeded(
            Instant time,
            int size,
            boolean active,
            @Nullable Instant lastActive,
            boolean fallback) implements Recorded {}

    /**
     * An observation exactly as the decider saw it, and the outcome.
     *
     * @param jobs null for a ScaledObject
     * @param applied false when the decision was not carried out
     */
    record Evaluated(
            Observation observation,
            int to,
            int wanted,
            Reason reason,
            Decision.Activity activity,
            boolean fallback,
            @Nullable JobCounts jobs,
            boolean applied)
            implements Recorded {

        @Override
        public Instant time() {
            return observation.time();
        }
    }

    /** Evaluations before this time were dropped, so the decider knew things that a replay cannot. */
    record Lost(Instant time) implements Recorded {}

    /** The process stopped evaluating the resource. */
    record Released(Instant time) implements Recorded {}
}
