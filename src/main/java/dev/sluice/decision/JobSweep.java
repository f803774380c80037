package dev.sluice.decision;

import dev.sluice.decision.Decision.Step;
import dev.sluice.decision.JobPlan.Cause;
import dev.sluice.decision.JobPlan.Removal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Chooses the Jobs to delete. Only an explicit immediate rollout ever takes one that is working. */
final class JobSweep {

    private static final String PROVIDER_FAILED = "ProviderFailed";
    private static final Duration PROVIDER_PATIENCE = Duration.ofMinutes(10);

    private static final Comparator<TrackedJob> LATEST_FIRST = Comparator.comparing(TrackedJob::since)
            .thenComparing(TrackedJob::name)
            .reversed();

    /** Standby Jobs that can start are worth more than those that cannot, and older ones are nearer to starting. */
    private static final Comparator<TrackedJob> LEAST_PROMISING_FIRST = Comparator.comparing(
                    (TrackedJob job) -> job.state() != JobState.STUCK)
            .thenComparing(TrackedJob::created, Comparator.reverseOrder())
            .thenComparing(TrackedJob::name);

    private final JobPolicy policy;
    private final Instant now;
    private final List<TrackedJob> unfinished = new ArrayList<>();
    private final List<Removal> removals = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();

    JobSweep(JobPolicy policy, Instant now, List<TrackedJob> jobs) {
        this.policy = policy;
        this.now = now;
        List<TrackedJob> succeeded = new ArrayList<>();
        List<TrackedJob> failed = new ArrayList<>();
        for (TrackedJob job : jobs) {
            (job.state() == JobState.SUCCEEDED ? succeeded : job.state() == JobState.FAILED ? failed : unfinished)
                    .add(job);
        }
        trim(succeeded, policy.successfulHistoryLimit(), "successful");
        trim(failed, policy.failedHistoryLimit(), "failed");
    }

    /** The unfinished Jobs that stay. */
    List<TrackedJob> unfinished() {
        return unfinished;
    }

    List<Removal> removals() {
        return removals;
    }

    List<Step> steps() {
        return steps;
    }

    void rollOut() {
        if (policy.rollout() == JobPolicy.Rollout.IMMEDIATE) {
            remove(
                    unfinished.stream().filter(TrackedJob::outdated).toList(),
                    Cause.ROLLOUT,
                    "jobTargetRef has changed, and the rollout strategy is immediate");
        } else if (policy.rollout() == JobPolicy.Rollout.REPLACE_UNSTARTED) {
            remove(
                    unfinished.stream()
                            .filter(job -> job.outdated() && !job.started())
                            .toList(),
                    Cause.ROLLOUT,
                    "jobTargetRef changed before any container started");
        }
    }

    void replaceAbandoned() {
        Instant cutoff = now.minus(PROVIDER_PATIENCE);
        remove(
                unfinished.stream()
                        .filter(job -> job.state() == JobState.STUCK
                                && PROVIDER_FAILED.equals(job.cause())
                                && !job.since().isAfter(cutoff))
                        .toList(),
                Cause.REPLACEMENT,
                "stuck on " + PROVIDER_FAILED + " for " + Plain.duration(PROVIDER_PATIENCE) + " while work waits");
    }

    /**
     * Withdraws the Jobs that never started if the queues have been empty for long enough, and otherwise says when.
     *
     * @param fresh whether the queues are known to be empty now
     */
    void withdraw(Instant emptySince, boolean fresh) {
        Duration grace = policy.withdrawAfter();
        if (grace == null || unfinished.size() <= policy.min()) {
            return;
        }
        List<TrackedJob> spare = unfinished.stream()
                .filter(job -> !job.started() && job.state() != JobState.RUNNING)
                .sorted(LEAST_PROMISING_FIRST)
                .limit(unfinished.size() - policy.min())
                .toList();
        Instant due = emptySince.plus(grace);
        if (fresh && !now.isBefore(due)) {
            remove(
                    spare,
                    Cause.WITHDRAWAL,
                    "no container ever started, and the queue has been empty for " + Plain.duration(grace));
        } else if (!spare.isEmpty()) {
            Instant until = due.isAfter(now) ? due : null;
            steps.add(new Step(
                    Reason.COOLING_DOWN,
                    unfinished.size(),
                    Plain.count(spare.size(), "Job")
                            + " that never started will be withdrawn if the queue is still empty at the first read after "
                            + Plain.clock(due, now) + ".",
                    until));
        }
    }

    private void remove(List<TrackedJob> jobs, Cause cause, String why) {
        if (jobs.isEmpty()) {
            return;
        }
        Set<TrackedJob> doomed = new HashSet<>(jobs);
        unfinished.removeIf(doomed::contains);
        boolean withdrawn = cause == Cause.WITHDRAWAL;
        jobs.forEach(job ->
                removals.add(new Removal(job.name(), cause, (withdrawn ? "Withdrawn: " : "Deleted: ") + why + ".")));
        steps.add(new Step(
                withdrawn ? Reason.JOBS_WITHDRAWN : Reason.JOBS_REPLACED,
                unfinished.size(),
                Plain.count(jobs.size(), "Job") + (withdrawn ? " withdrawn: " : " deleted: ") + why + ".",
                null));
    }

    private void trim(List<TrackedJob> finished, int limit, String kind) {
        if (finished.size() > limit) {
            String why = "Deleted: the history limit keeps " + Plain.count(limit, kind + " Job") + ".";
            finished.stream()
                    .sorted(LATEST_FIRST)
                    .skip(limit)
                    .forEach(job -> removals.add(new Removal(job.name(), Cause.HISTORY, why)));
        }
    }
}
