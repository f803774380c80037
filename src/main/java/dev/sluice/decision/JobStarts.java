package dev.sluice.decision;

import dev.sluice.decision.Decision.Step;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out how many Jobs to start, given those that are unfinished. Each rule that has a say leaves a step. */
final class JobStarts {

    /** How long a Job that is running may still be on its way to its message. */
    private static final Duration PICK_UP = Duration.ofSeconds(10);

    private final JobPolicy policy;
    private final JobCounts counts;
    private final List<Step> steps = new ArrayList<>();
    private long start;

    JobStarts(JobPolicy policy, JobDemand demand, List<TrackedJob> unfinished, Instant now) {
        this.policy = policy;
        this.counts = JobCounts.of(unfinished);
        int needed = demand.needed();
        if (demand.active() > 1) {
            steps.add(new Step(
                    Reason.STEADY,
                    needed,
                    "The " + combination() + " over " + demand.active() + " active triggers is " + Plain.number(needed)
                            + ".",
                    null));
        }
        if (demand.active() > 0 && policy.strategy().countsWaiting()) {
            forWaiting(needed, justStarted(unfinished, now));
        } else if (demand.active() > 0) {
            forUnfinished(needed);
        }
        if (policy.min() > 0) {
            keep(policy.min(), Reason.AT_MIN, "The minimum is " + policy.min() + ".");
        }
        Fallback fallback = policy.fallback();
        if (fallback != null && demand.fallback()) {
            keep(
                    fallback.count(),
                    Reason.FALLBACK,
                    "Fallback keeps " + Plain.count(fallback.count(), "Job") + " unfinished.");
        }
        int free = Math.max(0, policy.max() - counts.unfinished());
        if (start > free) {
            step(Reason.AT_MAX, free, "The maximum is " + policy.max() + ".");
        }
    }

    int count() {
        return (int) start;
    }

    List<Step> steps() {
        return steps;
    }

    /** The rule that had the last word, if any had one. */
    @Nullable
    Reason lastRule() {
        return steps.isEmpty() ? null : steps.getLast().rule();
    }

    /** Accurate and eager: a Job for each waiting message that no Job is already on its way to. */
    private void forWaiting(int needed, int justStarted) {
        int coming = counts.pending() + counts.stuck() + justStarted;
        start = needed;
        if (needed > 0 && coming > 0) {
            step(
                    Reason.STEADY,
                    (long) needed - coming,
                    Plain.count(coming, "Job") + (coming == 1 ? " has" : " have") + " yet to take a message"
                            + (justStarted > 0
                                    ? ", counting " + justStarted + " that began to run in the last "
                                            + Plain.duration(PICK_UP) + "."
                                    : "."));
        }
        // A retrying Job holds no message back, so a broken image would otherwise fill every slot for one message.
        long room = 2L * needed - counts.pending() - counts.stuck() - counts.retrying();
        if (start > Math.max(room, 0)) {
            step(
                    Reason.RATE_LIMITED,
                    room,
                    "Jobs that are pending, stuck or retrying are kept to " + 2L * needed
                            + ", twice the number needed.");
        }
    }

    /** Default and custom: the backlog's Jobs come on top of the standby Jobs, and every unfinished Job counts. */
    private void forUnfinished(int needed) {
        JobStrategy strategy = policy.strategy();
        int standby = Math.max(0, policy.min() - counts.unfinished());
        int beyond = Math.max(0, counts.unfinished() - policy.min());
        start = standby + (long) needed;
        if (strategy.kind() == JobStrategy.Kind.CUSTOM) {
            BigDecimal share = Decimals.tame(strategy.runningShare());
            long covered = Decimals.times(share, beyond)
                    .setScale(0, RoundingMode.DOWN)
                    .max(BigDecimal.valueOf(Integer.MIN_VALUE))
                    .min(BigDecimal.valueOf(Integer.MAX_VALUE))
                    .longValue();
            int capacity = policy.max() - policy.min();
            String capped = needed > capacity ? " from the " + capacity + " that the maximum allows" : "";
            step(
                    needed > capacity ? Reason.AT_MAX : Reason.STEADY,
                    standby + Math.max(0, Math.min(needed, capacity) - (long) strategy.deduction() - covered),
                    "The custom strategy deducts " + strategy.deduction() + ", and " + covered
                            + " for unfinished Jobs (" + Plain.number(share) + " each)" + capped + ".");
        } else if (needed > 0 && (beyond > 0 || policy.min() > 0)) {
            String onTop = policy.min() > 0 ? ", on top of the minimum of " + policy.min() + "." : ".";
            step(
                    Reason.STEADY,
                    standby + (long) needed - beyond,
                    "The default strategy counts every unfinished Job against the need" + onTop);
        }
    }

    private int justStarted(List<TrackedJob> unfinished, Instant now) {
        if (!policy.pendingPodConditions().isEmpty()) {
            return 0;
        }
        Instant cutoff = now.minus(PICK_UP);
        int count = 0;
        for (TrackedJob job : unfinished) {
            Instant since = job.runningSince();
            count += job.state() == JobState.RUNNING && since != null && since.isAfter(cutoff) ? 1 : 0;
        }
        return count;
    }

    private void keep(int least, Reason rule, String text) {
        int missing = least - counts.unfinished();
        if (missing > start || (start == 0 && (missing == 0 || rule == Reason.FALLBACK))) {
            step(rule, missing, text);
        }
    }

    private void step(Reason rule, long jobs, String text) {
        start = Math.max(0, jobs);
        steps.add(new Step(rule, Math.clamp(counts.unfinished() + start, 0, Integer.MAX_VALUE), text, null));
    }

    private String combination() {
        return switch (policy.combine()) {
            case MAX -> "largest need";
            case MIN -> "smallest need";
            case AVG -> "average need";
            case SUM -> "total need";
        };
    }
}
