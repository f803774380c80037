package dev.sluice.decision;

import dev.sluice.decision.TriggerOutcome.Health;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a ScaledJob's triggers ask for together.
 *
 * @param needed Jobs needed, combined over the active triggers
 * @param active how many triggers are active
 * @param failing whether some trigger has no reading and is not in fallback
 * @param empty whether every trigger is a queue that was read as empty
 */
record JobDemand(
        List<TriggerOutcome> outcomes, int needed, int active, boolean failing, boolean fallback, boolean empty) {

    static JobDemand of(JobPolicy policy, Observation observation, Assessor assessor) {
        List<TriggerOutcome> outcomes = new ArrayList<>();
        List<Integer> needs = new ArrayList<>();
        boolean failing = false;
        boolean fallback = false;
        boolean empty = true;
        for (TriggerPolicy trigger : policy.triggers()) {
            TriggerOutcome outcome = propose(policy, trigger, assessor.assess(trigger, true), observation);
            outcomes.add(outcome);
            if (outcome.active() && outcome.proposal() != null) {
                needs.add(outcome.proposal());
            }
            failing |= outcome.health() == Health.FAILING || outcome.health() == Health.INVALID;
            fallback |= outcome.health() == Health.FALLBACK;
            empty &= trigger.signal() instanceof Signal.Resource || isEmptyQueue(trigger, outcome);
        }
        int needed = combine(policy.combine(), needs);
        boolean together = policy.combine() == JobPolicy.Combine.SUM || policy.combine() == JobPolicy.Combine.AVG;
        markWinners(
                outcomes,
                together && !needs.isEmpty(),
                outcome -> needs.isEmpty()
                        ? outcome.value() != null
                        : outcome.active()
                                && (together || Integer.valueOf(needed).equals(outcome.proposal())));
        boolean read = outcomes.stream().anyMatch(outcome -> outcome.value() != null);
        return new JobDemand(List.copyOf(outcomes), needed, needs.size(), failing, fallback, empty && read);
    }

    private static TriggerOutcome propose(
            JobPolicy policy, TriggerPolicy trigger, TriggerOutcome outcome, Observation observation) {
        BigDecimal value = outcome.value();
        BigDecimal target = outcome.target();
        if (value == null || target == null) {
            return outcome;
        }
        String text = outcome.text();
        if (policy.strategy().countsWaiting()
                && observation.readings().get(trigger.name()) instanceof Reading.Value read
                && read.inFlight().signum() > 0) {
            BigDecimal inFlight = Decimals.tame(read.inFlight());
            value = value.subtract(inFlight).max(BigDecimal.ZERO);
            text = Plain.number(value) + " waiting (and " + Plain.number(inFlight) + " in flight)";
        }
        if (!outcome.active()) {
            return outcome.proposing(0, value.signum() > 0 ? text + ", not above the activation threshold" : text);
        }
        int needed = Decimals.shares(value, target);
        String rate =
                trigger.signal() instanceof Signal.Scheduled ? "" : " at " + Plain.number(target) + " for each Job";
        return outcome.proposing(needed, text + rate + ": " + Plain.count(needed, "Job") + " needed");
    }

    private static boolean isEmptyQueue(TriggerPolicy trigger, TriggerOutcome outcome) {
        return trigger.signal() instanceof Signal.Measured signal
                && signal.nature() != Signal.Nature.METRIC
                && outcome.health() == Health.OK
                && !outcome.active()
                && outcome.value() != null
                && outcome.value().signum() == 0;
    }

    private static int combine(JobPolicy.Combine how, List<Integer> needs) {
        if (needs.size() <= 1) {
            return needs.isEmpty() ? 0 : needs.getFirst();
        }
        var all = needs.stream().mapToInt(Integer::intValue).summaryStatistics();
        return switch (how) {
            case MAX -> all.getMax();
            case MIN -> all.getMin();
            case SUM -> Math.clamp(all.getSum(), 0, Integer.MAX_VALUE);
            case AVG -> (int) Math.ceilDiv(all.getSum(), all.getCount());
        };
    }

    private static void markWinners(List<TriggerOutcome> outcomes, boolean all, Predicate<TriggerOutcome> wins) {
        for (int i = 0; i < outcomes.size(); i++) {
            if (wins.test(outcomes.get(i))) {
                outcomes.set(i, outcomes.get(i).winning());
                if (!all) {
                    return;
                }
            }
        }
    }
}
