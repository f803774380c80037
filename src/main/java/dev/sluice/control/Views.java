package dev.sluice.control;

import dev.sluice.cluster.Manifest;
import dev.sluice.cluster.Target;
import dev.sluice.decision.Decision;
import dev.sluice.decision.Fallback;
import dev.sluice.decision.Reason;
import dev.sluice.resource.Condition;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Renders a cycle's state as a {@link ResourceView}. */
final class Views {

    private Views() {}

    static ResourceView of(Cycle<?> cycle, Instant now) {
        Manifest manifest = cycle.manifest();
        Limits limits = cycle.limits();
        Decision own = cycle.reporter.latest();
        int size = cycle.size();
        Target target = manifest.target();
        Fallback fallback = limits.fallback();
        Condition ready = own == null
                ? manifest.condition(Conditions.READY).orElse(null)
                : Conditions.ready(cycle.id().kind(), own, fallback);
        return new ResourceView(
                cycle.id(),
                manifest.definition().created(),
                target == null ? null : target.toString(),
                size,
                limits.min(),
                limits.max(),
                ready == null
                        ? new ResourceView.Readiness("Unknown", "NotEvaluated", "It has not been evaluated yet.")
                        : new ResourceView.Readiness(
                                ready.status(),
                                Objects.requireNonNullElse(ready.reason(), ""),
                                Objects.requireNonNullElse(ready.message(), "")),
                limits.paused(),
                cycle.role().observing(),
                own == null ? fromStatus(manifest, size, now) : own,
                new ResourceView.Fallback(
                        own == null ? manifest.isTrue(Conditions.FALLBACK) : own.fallback(),
                        cycle.reporter.fallbackSince(),
                        fallback == null ? null : fallback.failureThreshold(),
                        fallback == null ? null : fallback.count()),
                cycle.triggers().views(),
                cycle.jobCounts(),
                cycle.triggers().cronEdges(now),
                cycle.findings());
    }

    /** What the replica in control last wrote, for one that has decided nothing itself. */
    private static @Nullable Decision fromStatus(Manifest manifest, int size, Instant now) {
        return manifest.condition(Conditions.SCALING)
                .flatMap(scaling -> Stream.of(Reason.values())
                        .filter(reason -> reason.code().equals(scaling.reason()))
                        .findFirst()
                        .map(reason ->
                                Decision.hold(now, size, reason, Objects.requireNonNullElse(scaling.message(), ""))))
                .orElse(null);
    }
}
