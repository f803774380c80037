package dev.sluice.policy;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.decision.Fallback;
import dev.sluice.decision.Formula;
import dev.sluice.decision.MetricType;
import dev.sluice.decision.Modifiers;
import dev.sluice.decision.Overrides;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.decision.ScalingRules;
import dev.sluice.resource.Annotations;
import dev.sluice.resource.ScaledObject;
import dev.sluice.resource.ScaledObjectSpec;
import dev.sluice.resource.ScaledObjectSpec.Advanced;
import dev.sluice.resource.ScaledObjectSpec.Behavior;
import dev.sluice.resource.ScaledObjectSpec.HpaConfig;
import dev.sluice.resource.ScaledObjectSpec.ScalingModifiers;
import dev.sluice.resource.TriggerSpec;
import dev.sluice.trigger.Numbers;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compiles a ScaledObject. */
final class ReplicaPolicies {

    static final String BEHAVIOR = "spec.advanced.horizontalPodAutoscalerConfig.behavior";
    static final String MODIFIERS = "spec.advanced.scalingModifiers";

    private static final Map<String, ScalingRules.Select> SELECTS = Map.of(
            "Max", ScalingRules.Select.MAX, "Min", ScalingRules.Select.MIN, "Disabled", ScalingRules.Select.DISABLED);
    private static final Map<String, ScalingRules.Unit> UNITS =
            Map.of("Pods", ScalingRules.Unit.PODS, "Percent", ScalingRules.Unit.PERCENT);
    private static final Map<String, MetricType> METRIC_TYPES =
            Map.of("AverageValue", MetricType.AVERAGE_VALUE, "Value", MetricType.VALUE);
    private static final Map<String, Fallback.Behavior> FALLBACKS = Map.of(
            "static", Fallback.Behavior.STATIC,
            "currentReplicas", Fallback.Behavior.CURRENT_REPLICAS,
            "currentReplicasIfHigher", Fallback.Behavior.CURRENT_REPLICAS_IF_HIGHER,
            "currentReplicasIfLower", Fallback.Behavior.CURRENT_REPLICAS_IF_LOWER,
            "scalingModifiers", Fallback.Behavior.SCALING_MODIFIERS);

    private final ScaledObjectSpec spec;
    private final Findings findings = new Findings();

    private ReplicaPolicies(ScaledObjectSpec spec) {
        this.spec = spec;
    }

    static Compiled<ReplicaPolicy> compile(ScaledObject resource, Instant now) {
        ScaledObjectSpec spec = resource.getSpec();
        return spec == null
                ? new Compiled<>(null, List.of(Findings.NO_SPEC))
                : new ReplicaPolicies(spec).build(resource, now);
    }

    private Compiled<ReplicaPolicy> build(ScaledObject resource, Instant now) {
        Advanced advanced = spec.advanced();
        HpaConfig hpa = advanced == null ? null : advanced.horizontalPodAutoscalerConfig();
        Behavior behavior = hpa == null ? null : hpa.behavior();
        ScalingModifiers modifiers = advanced == null ? null : advanced.scalingModifiers();
        boolean hasFormula = modifiers != null && Findings.isSet(modifiers.formula());

        ReplicaPolicy policy = ReplicaPolicy.builder(
                        TriggerPolicies.ofScaledObject(spec.triggers(), hasFormula, now, findings))
                .min(findings.whole("spec.minReplicaCount", spec.minReplicaCount(), 0))
                .max(findings.whole("spec.maxReplicaCount", spec.maxReplicaCount(), 1))
                .idle(idle())
                .pollingInterval(findings.seconds("spec.pollingInterval", spec.pollingInterval(), 1))
                .cooldown(findings.seconds("spec.cooldownPeriod", spec.cooldownPeriod(), 0))
                .initialCooldown(findings.seconds("spec.initialCooldownPeriod", spec.initialCooldownPeriod(), 0))
                .created(created(resource.getMetadata().getCreationTimestamp()))
                .up(behavior == null ? null : rules(BEHAVIOR + ".scaleUp", behavior.scaleUp(), ScalingRules.DEFAULT_UP))
                .down(
                        behavior == null
                                ? null
                                : rules(BEHAVIOR + ".scaleDown", behavior.scaleDown(), ScalingRules.DEFAULT_DOWN))
                .fallback(fallback(hasFormula))
                .modifiers(modifiers == null ? null : modifiers(modifiers))
                .overrides(overrides(new AnnotationReader(resource, findings)))
                .build();
        checkBounds(policy);
        ReplicaAdvice.give(spec, policy, findings);
        return findings.compiled(policy);
    }

    private @Nullable Instant created(@Nullable String timestamp) {
        try {
            return timestamp == null ? null : Instant.parse(timestamp);
        } catch (DateTimeException e) {
            findings.add(
                    Code.INVALID_VALUE,
                    "metadata.creationTimestamp",
                    "this is not a time such as 2026-03-07T12:00:00Z",
                    "Remove it");
            return null;
        }
    }

    private @Nullable Integer idle() {
        Integer idle = findings.whole("spec.idleReplicaCount", spec.idleReplicaCount(), 0);
        long min = requireNonNullElse(spec.minReplicaCount(), 0L);
        if (idle == null || idle < min) {
            return idle;
        }
        if (idle > 0) {
            findings.add(
                    Code.CONFLICTING_FIELDS,
                    "spec.idleReplicaCount",
                    idle + " is not below minReplicaCount, " + min,
                    "Lower it, or raise minReplicaCount");
        } else {
            findings.add(
                    Code.NO_EFFECT,
                    "spec.idleReplicaCount",
                    "with minReplicaCount 0, the workload rests at 0 anyway",
                    "Remove it");
        }
        return null;
    }

    private void checkBounds(ReplicaPolicy policy) {
        long max = requireNonNullElse(spec.maxReplicaCount(), (long) ReplicaPolicy.DEFAULT_MAX);
        if (policy.min() > max && max > 0) {
            findings.add(
                    Code.CONFLICTING_FIELDS,
                    "spec.minReplicaCount",
                    policy.min() + " is above maxReplicaCount, " + max,
                    "Lower it, or raise maxReplicaCount");
        }
        if (policy.min() == 0 && onlyUsage()) {
            String kind = spec.scaleTargetRef().kindOrDefault();
            // KEDA's webhook refuses an unset minimum too, but its controller runs one, and its manual shows one.
            boolean asksForZero =
                    spec.minReplicaCount() != null && (kind.equals("Deployment") || kind.equals("StatefulSet"));
            findings.add(
                    asksForZero ? Code.CONFLICTING_FIELDS : Code.UNCLEAR_VALUE,
                    "spec.minReplicaCount",
                    "the minimum is 0, but with only cpu and memory triggers a workload never goes below 1 replica",
                    "Set minReplicaCount to 1 or more, or add another trigger");
        }
    }

    private boolean onlyUsage() {
        return !spec.triggers().isEmpty() && spec.triggers().stream().allMatch(TriggerPolicies::readsUsage);
    }

    private ScalingRules rules(String field, ScaledObjectSpec.@Nullable ScalingRules rules, ScalingRules defaults) {
        if (rules == null) {
            return defaults;
        }
        List<ScaledObjectSpec.ScalingPolicy> policies = requireNonNullElse(rules.policies(), List.of());
        List<ScalingRules.Rate> rates = new ArrayList<>();
        for (int i = 0; i < policies.size(); i++) {
            String at = field + ".policies[" + i + "]";
            var policy = policies.get(i);
            ScalingRules.Unit unit = UNITS.get(policy.type());
            if (unit == null) {
                findings.add(Code.INVALID_VALUE, at + ".type", Findings.notOneOf(new TreeSet<>(UNITS.keySet())), null);
            }
            Integer value = findings.whole(at + ".value", policy.value(), 1);
            Duration period = findings.seconds(
                    at + ".periodSeconds", policy.periodSeconds(), 1, (int) ScalingRules.MAX_PERIOD.toSeconds());
            if (unit != null && value != null && period != null) {
                rates.add(new ScalingRules.Rate(unit, value, period));
            }
        }
        return defaults.with(
                findings.seconds(field + ".stabilizationWindowSeconds", rules.stabilizationWindowSeconds(), 0, (int)
                        ScalingRules.MAX_WINDOW.toSeconds()),
                findings.choice(field + ".selectPolicy", rules.selectPolicy(), SELECTS),
                rates,
                tolerance(field + ".tolerance", rules.tolerance()));
    }

    private @Nullable BigDecimal tolerance(String field, @Nullable String text) {
        BigDecimal tolerance = text == null
                ? null
                : Numbers.quantity(text).filter(value -> value.signum() >= 0).orElse(null);
        if (text != null && tolerance == null) {
            findings.add(
                    Code.INVALID_VALUE,
                    field,
                    "this must be a fraction of 0 or more",
                    "For 5 percent, write \"0.05\" or \"50m\"");
        }
        return tolerance;
    }

    private @Nullable Fallback fallback(boolean hasFormula) {
        var fallback = spec.fallback();
        if (fallback == null) {
            return null;
        }
        Integer threshold = findings.whole("spec.fallback.failureThreshold", fallback.failureThreshold(), 0);
        Integer replicas = findings.whole("spec.fallback.replicas", fallback.replicas(), 0);
        Fallback.Behavior behavior = findings.choice("spec.fallback.behavior", fallback.behavior(), FALLBACKS);
        if (onlyUsage()) {
            findings.add(
                    Code.CONFLICTING_FIELDS,
                    "spec.fallback",
                    "cpu and memory never enter fallback, and there is no other trigger",
                    "Remove fallback");
        }
        if (behavior == Fallback.Behavior.SCALING_MODIFIERS && !hasFormula) {
            findings.add(
                    Code.CONFLICTING_FIELDS,
                    "spec.fallback.behavior",
                    "scalingModifiers needs a formula",
                    "Set " + MODIFIERS + ".formula, or choose another behavior");
        }
        return threshold == null || replicas == null
                ? null
                : new Fallback(threshold, replicas, requireNonNullElse(behavior, Fallback.Behavior.STATIC));
    }

    private @Nullable Modifiers modifiers(ScalingModifiers modifiers) {
        String text = modifiers.formula();
        if (text == null || text.isBlank()) {
            if (Findings.isSet(modifiers.target())) {
                findings.add(
                        Code.MISSING_FIELD,
                        MODIFIERS + ".formula",
                        "there is a target, but no formula",
                        "Add a formula, or remove scalingModifiers");
            } else if (Findings.isSet(modifiers.activationTarget()) || Findings.isSet(modifiers.metricType())) {
                findings.add(
                        Code.NO_EFFECT,
                        MODIFIERS,
                        "without a formula, these settings do nothing",
                        "Add a formula and a target, or remove them");
            }
            return null;
        }
        Formula formula = formula(text);
        BigDecimal target = Findings.decimal(modifiers.target());
        if (target == null || target.signum() <= 0) {
            findings.add(
                    Code.INVALID_VALUE,
                    MODIFIERS + ".target",
                    "a formula needs a target that is a number above 0",
                    "Write one such as \"10\" or \"0.5\"");
        }
        BigDecimal activation = Findings.isSet(modifiers.activationTarget())
                ? Findings.decimal(modifiers.activationTarget())
                : BigDecimal.ZERO;
        if (activation == null) {
            findings.add(
                    Code.INVALID_VALUE,
                    MODIFIERS + ".activationTarget",
                    "this must be a number",
                    "Write one such as \"5\", or leave it out for 0");
        }
        MetricType type = findings.choice(MODIFIERS + ".metricType", modifiers.metricType(), METRIC_TYPES);
        return formula == null || target == null || activation == null
                ? null
                : new Modifiers(formula, target, activation, requireNonNullElse(type, MetricType.AVERAGE_VALUE));
    }

    private @Nullable Formula formula(String text) {
        List<String> names = new ArrayList<>();
        for (TriggerSpec trigger : spec.triggers()) {
            String name = trigger.name();
            if (name != null && !name.isBlank() && !TriggerPolicies.readsUsage(trigger)) {
                names.add(name);
            }
        }
        try {
            return Formula.parse(text, names);
        } catch (IllegalArgumentException e) {
            findings.add(Code.INVALID_FORMULA, MODIFIERS + ".formula", String.valueOf(e.getMessage()), null);
            return null;
        }
    }

    private static Overrides overrides(AnnotationReader annotations) {
        annotations.adviseOnOthers(AnnotationReader.OF_SCALED_OBJECTS);
        var overrides = new Overrides(
                annotations.flag(Annotations.PAUSED),
                annotations.count(Annotations.PAUSED_REPLICAS),
                annotations.flag(Annotations.PAUSED_SCALE_IN),
                annotations.flag(Annotations.PAUSED_SCALE_OUT),
                annotations.flag(Annotations.FORCE_ACTIVATION));
        return overrides.equals(Overrides.NONE) ? Overrides.NONE : overrides;
    }
}
