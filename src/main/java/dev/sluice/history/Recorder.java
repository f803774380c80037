package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.Observation;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TrackedJob;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Where the cycle sends what it saw and decided. No call blocks or throws: what cannot be stored is counted. */
public interface Recorder {

    /**
     * A resource's decision state was seeded afresh, as at a start or a failover, so a replay must do the same.
     *
     * @param active whether it was found with Active=True
     * @param lastActive its status' lastActiveTime
     * @param fallback whether it was found with Fallback=True
     */
    void seeded(ResourceId id, Instant time, int size, boolean active, @Nullable Instant lastActive, boolean fallback);

    /**
     * One evaluation. Every observation is kept; the decision is kept unless it repeats the one before.
     *
     * @param jobs null for a ScaledObject
     * @param applied false when the decision was not carried out, as in observe mode
     */
    void evaluated(
            ResourceId id, Observation observation, Decision decision, @Nullable JobCounts jobs, boolean applied);

    /** A Job reached its end. A Job is counted once, however often it is reported. */
    void jobFinished(ResourceId id, TrackedJob job);

    /** Somebody paused, resumed or asked for a read. */
    void acted(ResourceId id, Instant time, String user, String action);

    /** This process no longer scales the resource, because it was deleted or is now another replica's. */
    void released(ResourceId id, Instant time, boolean deleted);
}
