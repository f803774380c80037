package dev.sluice.decision;

import dev.sluice.decision.Decision.Activity;
import dev.sluice.decision.Decision.Step;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Decides which of a ScaledJob's Jobs to delete, and how many to start. */
public final class JobDecider {

    private JobDecider() {}

    /**
     * Decides. Readings that are not fresh start no Job and delete no unfinished one: a Job may have taken the message since.
     *
     * @param jobs all of its Jobs, with those created but not yet seen as pending
     */
    public static JobPlan decide(JobPolicy policy, Observation observation, List<TrackedJob> jobs, JobMemory memory) {
        Instant now = observation.time();
        int from = JobCounts.of(jobs).unfinished();
        if (policy.paused()) {
            Decision hold =
                    Decision.hold(now, from, Reason.PAUSED, "Starting no Job. Paused by autoscaling.keda.sh/paused.");
            return new JobPlan(hold, 0, List.of(), new JobMemory(memory.lastActive(), null, FailureCounts.NONE));
        }
        var assessor = new Assessor(observation, policy.pollingInterval(), policy.fallback(), memory.failures);
        JobDemand demand = JobDemand.of(policy, observation, assessor);
        Instant emptySince = null;
        if (demand.empty()) {
            emptySince = memory.emptySince == null && observation.fresh() ? now : memory.emptySince;
        }

        var sweep = new JobSweep(policy, now, jobs);
        if (observation.fresh()) {
            sweep.rollOut();
            if (demand.needed() > 0) {
                sweep.replaceAbandoned();
            }
        }
        if (emptySince != null) {
            sweep.withdraw(emptySince, observation.fresh());
        }
        var starts = new JobStarts(policy, demand, sweep.unfinished(), now);
        int create = observation.fresh() ? starts.count() : 0;

        Instant lastActive = demand.active() > 0 && observation.fresh() ? now : memory.lastActive();
        return new JobPlan(
                decision(now, from, demand, sweep, starts, create),
                create,
                List.copyOf(sweep.removals()),
                new JobMemory(lastActive, emptySince, assessor.counts()));
    }

    private static Decision decision(
            Instant now, int from, JobDemand demand, JobSweep sweep, JobStarts starts, int create) {
        int kept = sweep.unfinished().size();
        List<Step> steps = new ArrayList<>(sweep.steps());
        steps.addAll(starts.steps());
        if (create < starts.count()) {
            steps.add(new Step(Reason.STEADY, kept, "Jobs start only on a fresh read.", null));
        }
        Instant holdEnds = sweep.steps().isEmpty() || create > 0 || kept < from
                ? null
                : sweep.steps().getLast().until();
        Activity quiet = demand.failing() || demand.fallback() ? Activity.UNKNOWN : Activity.INACTIVE;
        String headline = (create > 0 ? "Starting " + Plain.count(create, "Job") : "Starting no Job")
                + census(sweep.unfinished());
        return new Decision(
                now,
                from,
                kept + create,
                demand.needed(),
                reason(demand, sweep, starts, create, kept < from),
                Explanation.of(headline, demand.outcomes(), steps),
                demand.outcomes(),
                List.copyOf(steps),
                demand.active() > 0 ? Activity.ACTIVE : quiet,
                demand.fallback(),
                holdEnds);
    }

    private static Reason reason(JobDemand demand, JobSweep sweep, JobStarts starts, int create, boolean removed) {
        Reason rule = starts.lastRule();
        if (removed) {
            return sweep.steps().getFirst().rule();
        }
        if (create > 0) {
            return rule == Reason.FALLBACK ? Reason.FALLBACK : Reason.JOBS_CREATED;
        }
        if (demand.failing() && rule != Reason.AT_MAX && rule != Reason.FALLBACK) {
            return Reason.TRIGGER_FAILING;
        }
        if (!sweep.steps().isEmpty()) {
            return Reason.COOLING_DOWN;
        }
        if (rule != null) {
            return rule;
        }
        return demand.active() > 0 ? Reason.STEADY : Reason.INACTIVE;
    }

    /** "; 1 running, 2 stuck (ProviderFailed)." */
    private static String census(List<TrackedJob> unfinished) {
        if (unfinished.isEmpty()) {
            return ".";
        }
        JobCounts counts = JobCounts.of(unfinished);
        var text = new StringJoiner(", ", "; ", ".");
        if (counts.running() > 0) {
            text.add(counts.running() + " running");
        }
        if (counts.pending() > 0) {
            text.add(counts.pending() + " pending");
        }
        if (counts.stuck() > 0) {
            text.add(counts.stuck() + " stuck" + causes(unfinished, JobState.STUCK));
        }
        if (counts.retrying() > 0) {
            text.add(counts.retrying() + " retrying" + causes(unfinished, JobState.RETRYING));
        }
        return text.toString();
    }

    private static String causes(List<TrackedJob> jobs, JobState state) {
        var causes = new TreeSet<String>();
        for (TrackedJob job : jobs) {
            if (job.state() == state && job.cause() != null) {
                causes.add(job.cause());
            }
        }
        return causes.isEmpty() ? "" : " (" + String.join(", ", causes) + ")";
    }
}
