package dev.sluice.replay;

import dev.sluice.decision.Reason;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a manifest would have done, beside what happened.
 *
 * @param unit "replica" or "Job"
 * @param evaluations how many decisions were made
 * @param recorded null when the readings came without sizes
 * @param curve oldest first
 * @param decisions the first decision and each change, oldest first
 * @param decisionsOmitted how many more there were than {@link ReplayOptions#decisions} allows
 * @param assumptions sentences that belong wherever the figures are shown
 */
public record Comparison(
        String unit,
        Instant from,
        Instant to,
        long evaluations,
        @Nullable Figures recorded,
        Figures replayed,
        List<Point> curve,
        List<Entry> decisions,
        long decisionsOmitted,
        List<String> assumptions) {

    /**
     * One side's totals. Gaps count for neither.
     *
     * @param hours replica-hours, or Job-hours
     * @param changes changes of size; for Jobs, the times that some were started
     * @param secondsBelowProposal the time spent at a size below what the triggers asked for
     */
    public record Figures(double hours, int peak, long changes, long secondsBelowProposal) {}

    /**
     * The largest sizes from this time until the next point's. All are null in a gap.
     *
     * @param wanted what the replay's triggers asked for
     */
    public record Point(
            Instant time,
            @Nullable Integer recorded,
            @Nullable Integer replayed,
            @Nullable Integer wanted) {}

    /** A decision of the replay. */
    public record Entry(Instant time, int from, int to, Reason reason, String explanation) {}
}
