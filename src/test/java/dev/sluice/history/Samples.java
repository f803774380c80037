package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobState;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TrackedJob;
import dev.sluice.decision.TriggerOutcome;
import dev.sluice.decision.TriggerOutcome.Health;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Evaluations of a resource with one trigger, {@code queue}, whose target is 5. */
public final class Samples {

    private Samples() {}

    public static ResourceId resource(String name) {
        return new ResourceId(
                ResourceId.Kind.SCALED_OBJECT, "shop", name, UUID.randomUUID().toString());
    }

    public static Observation seen(Instant time, int size, Reading reading) {
        return new Observation(time, size, size, Map.of("queue", reading), true);
    }

    public static Decision decision(Instant time, int from, int to, long backlog) {
        String proposal =
                "queue: a backlog of " + backlog + " over " + from + " replicas, target 5 each: " + to + " are needed";
        Reason reason = to > from ? Reason.SCALED_OUT : to < from ? Reason.SCALED_IN : Reason.STEADY;
        var queue = new TriggerOutcome(
                "queue",
                "metrics-api",
                Health.OK,
                BigDecimal.valueOf(backlog),
                BigDecimal.valueOf(5),
                to,
                true,
                true,
                0,
                proposal);
        String explanation =
                (from == to ? "Keeping " : "Scaled from " + from + " to ") + to + " replicas. " + proposal + ".";
        return new Decision(
                time,
                from,
                to,
                to,
                reason,
                explanation,
                List.of(queue),
                List.of(),
                Decision.Activity.ACTIVE,
                false,
                null);
    }

    public static void evaluate(Recorder recorder, ResourceId id, Instant time, int from, int to, long backlog) {
        recorder.evaluated(id, seen(time, from, Reading.of(backlog)), decision(time, from, to, backlog), null, true);
    }

    static void fail(Recorder recorder, ResourceId id, Instant time, int size, boolean fallback) {
        String cause = "connection refused";
        var queue = new TriggerOutcome(
                "queue",
                "metrics-api",
                fallback ? Health.FALLBACK : Health.FAILING,
                null,
                null,
                null,
                false,
                false,
                1,
                cause);
        Reason reason = fallback ? Reason.FALLBACK : Reason.TRIGGER_FAILING;
        var decision = new Decision(
                time,
                size,
                size,
                size,
                reason,
                "Holding: " + cause,
                List.of(queue),
                List.of(),
                Decision.Activity.UNKNOWN,
                fallback,
                null);
        recorder.evaluated(
                id, seen(time, size, new Reading.Failure(Reading.Failure.Kind.SOURCE, cause)), decision, null, true);
    }

    static TrackedJob job(String name, JobState state, Instant finished) {
        String cause = state == JobState.FAILED ? "BackoffLimitExceeded" : null;
        Instant running = state == JobState.FAILED ? null : finished.minusSeconds(20);
        return new TrackedJob(name, state, finished.minusSeconds(30), finished, cause, null, running, true, false);
    }
}
