package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import org.jspecify.annotations.Nullable;

/**
 * A decision as it was recorded.
 *
 * @param jobs null for a ScaledObject
 * @param applied false when it was not carried out, as in observe mode
 */
public record StoredDecision(
        long id, Decision decision, @Nullable JobCounts jobs, boolean applied) {}
