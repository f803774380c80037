package dev.sluice.control;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.ResourceId;
import dev.sluice.policy.Finding;
import dev.sluice.trigger.BoundTrigger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A resource's live state, as the API and the dashboard show it. It holds no secret.
 *
 * @param target what a ScaledObject scales, such as {@code Deployment/orders}; null for a ScaledJob
 * @param current the target's replicas, or the unfinished Jobs
 * @param observing why Sluice writes nothing for this resource; null when it is in control
 * @param decision the latest one; null until the first
 * @param jobs null for a ScaledObject
 * @param cronEdges the next opening and closing of each cron window, soonest first
 * @param findings errors and advice about the manifest
 */
public record ResourceView(
        ResourceId id,
        Instant created,
        @Nullable String target,
        int current,
        int min,
        int max,
        Readiness readiness,
        boolean paused,
        @Nullable String observing,
        @Nullable Decision decision,
        Fallback fallback,
        List<Trigger> triggers,
        @Nullable JobCounts jobs,
        List<CronEdge> cronEdges,
        List<Finding> findings) {

    /** The Ready condition: {@code status} is True, False or Unknown. */
    public record Readiness(String status, String reason, String message) {}

    /** {@code threshold} and {@code count} are null when the manifest sets no fallback. */
    public record Fallback(
            boolean active,
            @Nullable Instant since,
            @Nullable Integer threshold,
            @Nullable Integer count) {}

    /** How reading a trigger goes. What it proposed is in the decision, under the same name. */
    public record Trigger(
            String name,
            String type,
            @Nullable Instant lastRead,
            @Nullable Duration latency,
            @Nullable String lastError,
            @Nullable Instant lastErrorTime,
            List<BoundTrigger.Origin> parameters) {}

    /** A moment at which a cron window opens or closes. */
    public record CronEdge(String trigger, Instant time, boolean opens, int replicas) {}
}
