package dev.sluice.decision;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A ScaledJob on a fake clock. The Jobs that it starts stay pending. */
final class JobTimeline {

    final List<TrackedJob> jobs = new ArrayList<>();
    private final Map<String, Reading> readings = new HashMap<>();
    private JobPolicy policy;
    private JobMemory memory = JobMemory.seed(Fixtures.START, false, null, false);
    private Instant now = Fixtures.START;
    private int named;

    JobTimeline(JobPolicy.Builder policy) {
        edit(policy);
    }

    JobTimeline edit(JobPolicy.Builder changed) {
        policy = changed.build();
        return this;
    }

    JobTimeline read(String trigger, Object value) {
        readings.put(trigger, Fixtures.reading(value));
        return this;
    }

    /** Adds Jobs that have been in a state for a minute. */
    JobTimeline with(int count, JobState state) {
        return with(count, state, null, 60);
    }

    JobTimeline with(int count, JobState state, String cause, int secondsAgo) {
        Instant since = now.minusSeconds(secondsAgo);
        boolean started = state != JobState.PENDING && state != JobState.STUCK;
        for (int i = 0; i < count; i++) {
            jobs.add(new TrackedJob(
                    "job-" + ++named, state, since, since, cause, null, started ? since : null, started, false));
        }
        return this;
    }

    JobTimeline changeTemplate() {
        jobs.replaceAll(job -> new TrackedJob(
                job.name(),
                job.state(),
                job.created(),
                job.since(),
                job.cause(),
                null,
                job.runningSince(),
                job.started(),
                true));
        return this;
    }

    JobTimeline restart(boolean fallback) {
        memory = JobMemory.seed(now, false, null, fallback);
        return this;
    }

    JobPlan evaluate(boolean fresh) {
        JobPlan plan = JobDecider.decide(
                policy,
                new Observation(now, unfinished(), counts().running(), Map.copyOf(readings), fresh),
                List.copyOf(jobs),
                memory);
        memory = plan.memory();
        plan.removals().forEach(removal -> jobs.removeIf(job -> job.name().equals(removal.name())));
        with(plan.create(), JobState.PENDING, null, 0);
        return plan;
    }

    JobPlan tick() {
        JobPlan plan = evaluate(true);
        skip(1);
        return plan;
    }

    JobPlan run(int seconds) {
        for (int i = 1; i < seconds; i++) {
            tick();
        }
        return tick();
    }

    JobTimeline skip(int seconds) {
        now = now.plusSeconds(seconds);
        return this;
    }

    JobCounts counts() {
        return JobCounts.of(jobs);
    }

    int unfinished() {
        return counts().unfinished();
    }
}
