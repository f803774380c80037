package dev.sluice.policy;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.decision.Fallback;
import dev.sluice.decision.JobPolicy;
import dev.sluice.decision.JobStrategy;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.resource.Annotations;
import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.ScaledJobSpec;
import java.util.List;

/** Settings of a valid ScaledJob that do nothing, or that start too few or too many Jobs. */
final class JobAdvice {

    private static final List<String> POD_CONDITIONS =
            List.of("PodScheduled", "PodReadyToStartContainers", "Initialized", "ContainersReady", "Ready");

    private JobAdvice() {}

    static void give(ScaledJob resource, ScaledJobSpec spec, JobPolicy policy, Findings findings) {
        if (requireNonNullElse(spec.minReplicaCount(), 0L) > policy.max()) {
            findings.add(
                    Code.NO_EFFECT,
                    "spec.minReplicaCount",
                    "this is above maxReplicaCount, so it counts as " + policy.max(),
                    "Lower it, or raise maxReplicaCount");
        }
        Fallback fallback = policy.fallback();
        if (fallback != null && fallback.count() > policy.max()) {
            findings.add(
                    Code.NO_EFFECT,
                    AnnotationReader.field(Annotations.FALLBACK_JOBS),
                    "maxReplicaCount holds in fallback too, so this gives " + policy.max(),
                    "Lower it, or raise maxReplicaCount");
        }
        boolean onlyQueues = true;
        for (TriggerPolicy trigger : policy.triggers()) {
            if (trigger.signal() instanceof Signal.Measured measured) {
                strategy(trigger, measured.nature(), policy.strategy(), findings);
                onlyQueues &= measured.nature() != Signal.Nature.METRIC;
            }
            onlyQueues &= !(trigger.signal() instanceof Signal.Scheduled);
        }
        if (!onlyQueues && policy.withdrawAfter() != null && resource.annotation(Annotations.WITHDRAW_AFTER) != null) {
            findings.add(
                    Code.NO_EFFECT,
                    AnnotationReader.field(Annotations.WITHDRAW_AFTER),
                    "Jobs are withdrawn only when every trigger is a queue",
                    "Remove it");
        }
        for (String condition : policy.pendingPodConditions()) {
            if (!POD_CONDITIONS.contains(condition)
                    && !JobTemplateRules.readinessGates(spec).contains(condition)) {
                findings.add(
                        Code.UNCLEAR_VALUE,
                        JobPolicies.STRATEGY + ".pendingPodConditions",
                        condition
                                + " is not a condition that Kubernetes gives a starting pod. Unless something else sets it, Jobs count as pending until they end",
                        Findings.respell(condition, POD_CONDITIONS));
            }
        }
    }

    private static void strategy(TriggerPolicy trigger, Signal.Nature nature, JobStrategy strategy, Findings findings) {
        String field = JobPolicies.STRATEGY + ".strategy";
        if (nature == Signal.Nature.WAITING
                && !strategy.countsWaiting()
                && strategy.runningShare().signum() > 0) {
            findings.add(
                    Code.STRATEGY_MISMATCH,
                    field,
                    "trigger " + trigger.name()
                            + " stops counting a message once a Job has taken it, yet this strategy subtracts running Jobs too: with 3 at work, 3 waiting messages start none",
                    "Use strategy accurate");
        } else if (nature == Signal.Nature.UNFINISHED && strategy.countsWaiting()) {
            findings.add(
                    Code.STRATEGY_MISMATCH,
                    field,
                    "trigger " + trigger.name()
                            + " counts a message until it is done, yet this strategy does not subtract running Jobs: a message in progress starts further Jobs",
                    "Use strategy default, unless each Job removes its message before it works on it");
        }
    }
}
