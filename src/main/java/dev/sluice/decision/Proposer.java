package dev.sluice.decision;

import dev.sluice.decision.ReplicaMemory.Trend;
import java.math.BigDecimal;
import java.time.Instant;

/** Turns a figure and its target into a number of replicas. */
final class Proposer {

    /** How long a reading takes to reflect a new size, in milliseconds. It is the HPA's sync period. */
    private static final long SETTLING = 15_000;

    /** A reading that is used again after the wait must have been taken at least this far into it. */
    private static final long MOSTLY_SETTLED = 10_000;

    private final ReplicaPolicy policy;
    private final Observation observation;
    private final Trend trend;
    private final int size;

    Proposer(ReplicaPolicy policy, Observation observation, Trend trend) {
        this.policy = policy;
        this.observation = observation;
        this.trend = trend;
        this.size = observation.size();
    }

    int size() {
        return size;
    }

    Instant now() {
        return observation.time();
    }

    /** Proposes for an outcome whose text is its figure. One that has no figure has no say. */
    Proposal measured(TriggerOutcome outcome, MetricType type) {
        BigDecimal value = outcome.value();
        BigDecimal target = outcome.target();
        if (value == null || target == null) {
            return Proposal.of(outcome);
        }
        return type == MetricType.AVERAGE_VALUE ? shared(outcome, value, target) : compared(outcome, value, target);
    }

    /** A stated count is exact: neither tolerance nor the metric type has a part in it. */
    Proposal stated(TriggerOutcome outcome, int count) {
        return Proposal.of(
                outcome.proposing(count, count == 0 ? outcome.text() : outcome.text() + " and asks for " + count));
    }

    /** The fallback count. It is work only if it is more than the size at rest would give anyway, so 0 wakes nothing. */
    Proposal fallback(TriggerOutcome outcome, Fallback fallback) {
        int count = fallback.countAt(size);
        Integer idle = policy.idle();
        return Proposal.of(outcome.proposing(count, outcome.text() + ", so fallback asks for " + count)
                .withActive(count > (idle != null ? idle : 0)));
    }

    private Proposal shared(TriggerOutcome outcome, BigDecimal total, BigDecimal target) {
        int needed = Decimals.shares(total, target);
        String text = size == 0 || total.signum() == 0
                ? outcome.text() + ", target " + Plain.number(target) + " for each replica"
                : outcome.text() + " over " + Plain.count(size, "replica") + " is "
                        + Plain.number(Decimals.each(total, size)) + " each, target " + Plain.number(target);
        BigDecimal capacity = Decimals.times(target, size);
        return needed != size && tolerates(total, capacity)
                ? tolerated(outcome, text, total.compareTo(capacity) > 0)
                : asking(outcome, text, needed);
    }

    private Proposal compared(TriggerOutcome outcome, BigDecimal value, BigDecimal target) {
        // A rollout's surge is not counted, so that it is never written to the spec.
        int ready = Math.min(observation.ready(), size);
        String text = outcome.text() + " against a target of " + Plain.number(target);
        if (size == 0) {
            return asking(outcome, text, Decimals.shares(value, target));
        }
        String pods = ready == size
                ? " at " + Plain.count(size, "replica")
                : " with " + ready + " of " + Plain.count(size, "replica") + " ready";
        return multiplied(outcome, text + pods, value, target, ready);
    }

    /** Proposes pods × value / target, but never a move against the side of the target that the value is on. */
    Proposal multiplied(TriggerOutcome outcome, String text, BigDecimal value, BigDecimal target, int pods) {
        boolean above = value.compareTo(target) > 0;
        int product = Decimals.shares(Decimals.times(value, pods), target);
        int needed = above ? Math.max(product, size) : Math.min(product, size);
        if (needed != size && tolerates(value, target)) {
            return tolerated(outcome, text, above);
        }
        if (needed == size) {
            return above ? waiting(outcome, text, "the other replicas are ready") : asking(outcome, text, size);
        }
        long resized = above ? trend.resized() : Math.max(trend.resized(), trend.blindUntil(policy));
        boolean early = now().toEpochMilli() < resized + SETTLING;
        if (size == 0 || (!early && trend.read() >= resized + MOSTLY_SETTLED)) {
            return asking(outcome, text, needed);
        }
        String why = resized == trend.resized()
                ? "the reading may not reflect the last change of size yet"
                : "Sluice has only just begun to watch the size";
        return new Proposal(
                outcome.proposing(size, text + ": that suggests " + Plain.number(needed) + ", but " + why),
                Reason.SETTLING,
                early ? Instant.ofEpochMilli(resized + SETTLING) : null);
    }

    /** Proposes the present size until something about the pods changes. */
    Proposal waiting(TriggerOutcome outcome, String text, String until) {
        return new Proposal(outcome.proposing(size, text + ": no change until " + until), Reason.SETTLING, null);
    }

    boolean tolerates(BigDecimal value, BigDecimal target) {
        BigDecimal excess = value.subtract(target);
        return size > 0 && excess.abs().compareTo(target.multiply(tolerance(excess.signum() > 0))) <= 0;
    }

    private BigDecimal tolerance(boolean above) {
        return Decimals.tame((above ? policy.up() : policy.down()).tolerance());
    }

    private Proposal tolerated(TriggerOutcome outcome, String text, boolean above) {
        String verdict = ": within the " + Plain.number(tolerance(above).scaleByPowerOfTen(2)) + "% tolerance";
        return new Proposal(outcome.proposing(size, text + verdict), Reason.WITHIN_TOLERANCE, null);
    }

    private Proposal asking(TriggerOutcome outcome, String text, int needed) {
        String verdict = needed == 0
                ? "none is needed"
                : Plain.number(needed) + (needed == 1 ? " is " : " are ") + (needed > size ? "needed" : "enough");
        return Proposal.of(outcome.proposing(needed, text + ": " + verdict));
    }
}
