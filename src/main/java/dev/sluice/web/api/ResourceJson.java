package dev.sluice.web.api;

import dev.sluice.control.ResourceView;
import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.policy.Finding;
import dev.sluice.web.fleet.State;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A resource's live state, as the API publishes it. */
@Schema(name = "Resource")
record ResourceJson(
        String kind,
        String namespace,
        String name,
        String uid,
        Instant created,
        @Nullable String target,

        @Schema(description = "Replicas or unfinished Jobs in the cluster")
        int current,

        @Schema(description = "The size that Sluice last chose") @Nullable
        Integer desired,

        int min,
        int max,
        List<State> states,
        ResourceView.Readiness ready,
        boolean paused,

        @Schema(description = "Why Sluice writes nothing; null when it is in control") @Nullable
        String observing,

        ResourceView.Fallback fallback,
        @Nullable JobCounts jobs,
        @Nullable Decision decision,
        List<ResourceView.Trigger> triggers,
        List<ResourceView.CronEdge> cronEdges,
        List<Finding> findings) {

    static ResourceJson of(ResourceView view) {
        return new ResourceJson(
                view.id().kind().title(),
                view.id().namespace(),
                view.id().name(),
                view.id().uid(),
                view.created(),
                view.target(),
                view.current(),
                view.decision() == null ? null : view.decision().to(),
                view.min(),
                view.max(),
                State.of(view),
                view.readiness(),
                view.paused(),
                view.observing(),
                view.fallback(),
                view.jobs(),
                view.decision(),
                view.triggers(),
                view.cronEdges(),
                view.findings());
    }
}
