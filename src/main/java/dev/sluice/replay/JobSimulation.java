package dev.sluice.replay;

import dev.sluice.decision.Decision;
import dev.sluice.decision.Intervals;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.JobDecider;
import dev.sluice.decision.JobMemory;
import dev.sluice.decision.JobPlan;
import dev.sluice.decision.JobPolicy;
import dev.sluice.decision.JobState;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TrackedJob;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.history.Recorded;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A ScaledJob in a replay. Every Job takes the same times to start and to run, so Jobs end in the order of their creation. */
final class JobSimulation implements Simulation {

    private static final Duration DEFAULT_INTERVAL = Intervals.DEFAULT;
    private static final int MAX_JOBS = 100_000;

    private final JobPolicy policy;
    private final JobTimes times;
    private final Tally tally;
    private final Deque<TrackedJob> pending = new ArrayDeque<>();
    private final Deque<TrackedJob> running = new ArrayDeque<>();
    private JobMemory memory = JobMemory.seed(Instant.EPOCH, false, null, false);
    private boolean begun;
    private long created;

    JobSimulation(JobPolicy policy, JobTimes times, Tally tally) {
        this.policy = policy.withPaused(false);
        this.times = times;
        this.tally = tally;
    }

    @Override
    public List<TriggerPolicy> needs() {
        return policy.triggers().stream()
                .filter(trigger -> trigger.signal() instanceof Signal.Measured)
                .toList();
    }

    @Override
    public boolean hasCron() {
        return policy.triggers().stream().anyMatch(trigger -> trigger.signal() instanceof Signal.Scheduled);
    }

    @Override
    public Duration interval() {
        return Objects.requireNonNullElse(policy.pollingInterval(), DEFAULT_INTERVAL);
    }

    @Override
    public int leastSize() {
        return 0;
    }

    @Override
    public void seed(Recorded.Seeded seed) {
        memory = JobMemory.seed(seed.time(), seed.active(), seed.lastActive(), seed.fallback());
    }

    @Override
    public void follow(Recorded.Evaluated evaluated) {
        tally.spend(0);
        memory = JobDecider.decide(policyAt(evaluated), evaluated.observation(), List.of(), memory)
                .memory();
    }

    @Override
    public Decision step(Observation seen, Recorded.@Nullable Evaluated recorded) {
        Instant now = seen.time();
        if (!begun) {
            adopt(seen, recorded == null ? null : recorded.jobs());
            begun = true;
        }
        age(now);
        List<TrackedJob> jobs = new ArrayList<>(running);
        jobs.addAll(pending);
        tally.spend(jobs.size());
        JobPlan plan = JobDecider.decide(
                policyAt(recorded),
                new Observation(now, jobs.size(), running.size(), seen.readings(), seen.fresh()),
                jobs,
                memory);
        memory = plan.memory();
        if (!plan.removals().isEmpty()) {
            Set<String> names =
                    plan.removals().stream().map(JobPlan.Removal::name).collect(Collectors.toSet());
            pending.removeIf(job -> names.contains(job.name()));
        }
        create(plan.create(), now);
        tally.decided(plan.decision(), pending.size() + running.size());
        return plan.decision();
    }

    private JobPolicy policyAt(Recorded.@Nullable Evaluated recorded) {
        if (!Simulation.paused(recorded)) {
            return policy;
        }
        tally.assume("Where the resource was paused, the replay is too.");
        return policy.withPaused(true);
    }

    /** Takes over the Jobs that were there at the start. The running ones count as halfway through. */
    private void adopt(Observation seen, @Nullable JobCounts counts) {
        int waiting = counts == null ? 0 : Math.clamp((long) counts.pending() + counts.stuck(), 0, seen.size());
        create(
                seen.size() - waiting,
                seen.time().minus(times.start()).minus(times.run().dividedBy(2)));
        create(waiting, seen.time());
    }

    private void create(int count, Instant time) {
        if (count > MAX_JOBS - pending.size() - running.size()) {
            throw new IllegalArgumentException(
                    "A replay can follow at most " + MAX_JOBS + " Jobs at once. Lower maxReplicaCount.");
        }
        tally.spend(count);
        for (int i = 0; i < count; i++) {
            pending.add(
                    new TrackedJob("job-" + ++created, JobState.PENDING, time, time, null, null, null, false, false));
        }
    }

    private void age(Instant now) {
        Instant startedBy = now.minus(times.start());
        while (!pending.isEmpty() && !pending.getFirst().created().isAfter(startedBy)) {
            TrackedJob job = pending.removeFirst();
            Instant since = job.created().plus(times.start());
            running.add(
                    new TrackedJob(job.name(), JobState.RUNNING, job.created(), since, null, null, since, true, false));
        }
        Instant doneBy = now.minus(times.run());
        while (!running.isEmpty() && !running.getFirst().since().isAfter(doneBy)) {
            tally.advance(running.removeFirst().since().plus(times.run()));
            tally.resized(pending.size() + running.size());
        }
    }
}
