package dev.sluice.policy;

import dev.sluice.decision.Fallback;
import dev.sluice.decision.Modifiers;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.decision.ScalingRules;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.resource.ScaledObjectSpec;
import java.math.BigDecimal;

/** Settings of a valid ScaledObject that do nothing, or not what they seem to. */
final class ReplicaAdvice {

    private ReplicaAdvice() {}

    static void give(ScaledObjectSpec spec, ReplicaPolicy policy, Findings findings) {
        if (policy.rest() == policy.min() && policy.min() > 0) {
            String never = "this only delays going to 0 or to idleReplicaCount, and minReplicaCount is " + policy.min();
            if (spec.cooldownPeriod() != null) {
                findings.add(
                        Code.NO_EFFECT,
                        "spec.cooldownPeriod",
                        never,
                        "To slow scaling in, set " + ReplicaPolicies.BEHAVIOR
                                + ".scaleDown.stabilizationWindowSeconds");
            }
            if (policy.initialCooldown().isPositive()) {
                findings.add(Code.NO_EFFECT, "spec.initialCooldownPeriod", never, "Remove it");
            }
        }
        Fallback fallback = policy.fallback();
        if (fallback != null && fallback.behavior() == Fallback.Behavior.STATIC && fallback.count() > policy.max()) {
            findings.add(
                    Code.NO_EFFECT,
                    "spec.fallback.replicas",
                    "maxReplicaCount holds in fallback too, so this gives " + policy.max(),
                    "Lower it, or raise maxReplicaCount");
        }
        direction("scaleUp", policy.up(), findings);
        direction("scaleDown", policy.down(), findings);
        Modifiers modifiers = policy.modifiers();
        for (int i = 0; i < policy.triggers().size(); i++) {
            TriggerPolicy trigger = policy.triggers().get(i);
            if (modifiers == null) {
                if (trigger.signal() instanceof Signal.Scheduled cron && cron.replicas() > policy.max()) {
                    findings.add(
                            Code.NO_EFFECT,
                            TriggerPolicies.field(i) + ".metadata.desiredReplicas",
                            "this is above maxReplicaCount, so the window gives " + policy.max(),
                            "Lower it, or raise maxReplicaCount");
                }
            } else if (!TriggerPolicies.readsUsage(spec.triggers().get(i))
                    && !modifiers.formula().inputs().contains(trigger.name())) {
                findings.add(
                        Code.NO_EFFECT,
                        TriggerPolicies.field(i),
                        "the formula replaces all triggers but cpu and memory, and does not use this one",
                        "Name it and use it in the formula, or remove it");
            }
        }
    }

    private static void direction(String name, ScalingRules rules, Findings findings) {
        if (rules.tolerance().compareTo(BigDecimal.ONE) >= 0) {
            findings.add(
                    Code.UNCLEAR_VALUE,
                    ReplicaPolicies.BEHAVIOR + "." + name + ".tolerance",
                    "tolerance is a fraction, so this means "
                            + rules.tolerance().movePointRight(2).toPlainString() + " percent",
                    "For 5 percent, write \"0.05\"");
        }
    }
}
