package dev.sluice.policy;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.decision.Fallback;
import dev.sluice.decision.JobPolicy;
import dev.sluice.decision.JobStrategy;
import dev.sluice.resource.Annotations;
import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.ScaledJobSpec;
import dev.sluice.resource.ScaledJobSpec.ScalingStrategy;
import dev.sluice.trigger.Conversions;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compiles a ScaledJob. */
final class JobPolicies {

    static final String STRATEGY = "spec.scalingStrategy";

    private static final String SHARE = STRATEGY + ".customScalingRunningJobPercentage";
    private static final String DEDUCTION = STRATEGY + ".customScalingQueueLengthDeduction";
    private static final ScalingStrategy NO_STRATEGY = new ScalingStrategy(null, null, null, null, null);
    private static final Map<String, JobStrategy.Kind> STRATEGIES = Map.of(
            "default",
            JobStrategy.Kind.DEFAULT,
            "custom",
            JobStrategy.Kind.CUSTOM,
            "accurate",
            JobStrategy.Kind.ACCURATE,
            "eager",
            JobStrategy.Kind.EAGER);
    private static final Map<String, JobPolicy.Combine> COMBINES = Map.of(
            "max",
            JobPolicy.Combine.MAX,
            "min",
            JobPolicy.Combine.MIN,
            "avg",
            JobPolicy.Combine.AVG,
            "sum",
            JobPolicy.Combine.SUM);
    private static final Map<String, JobPolicy.Rollout> ROLLOUTS = Map.of(
            "gradual",
            JobPolicy.Rollout.GRADUAL,
            "immediate",
            JobPolicy.Rollout.IMMEDIATE,
            "default",
            JobPolicy.Rollout.IMMEDIATE);
    private static final Map<String, Boolean> FOREGROUND = Map.of("foreground", true, "background", false);

    private final ScaledJobSpec spec;
    private final Findings findings = new Findings();

    private JobPolicies(ScaledJobSpec spec) {
        this.spec = spec;
    }

    static Compiled<JobPolicy> compile(ScaledJob resource, Instant now) {
        ScaledJobSpec spec = resource.getSpec();
        return spec == null
                ? new Compiled<>(null, List.of(Findings.NO_SPEC))
                : new JobPolicies(spec).build(resource, now);
    }

    private Compiled<JobPolicy> build(ScaledJob resource, Instant now) {
        ScalingStrategy strategy = requireNonNullElse(spec.scalingStrategy(), NO_STRATEGY);
        var rollout = requireNonNullElse(spec.rollout(), new ScaledJobSpec.Rollout(null, null));
        var annotations = new AnnotationReader(resource, findings);
        annotations.adviseOnOthers(AnnotationReader.OF_SCALED_JOBS);

        JobPolicy.Builder builder = JobPolicy.builder(TriggerPolicies.ofScaledJob(spec.triggers(), now, findings))
                .min(findings.whole("spec.minReplicaCount", spec.minReplicaCount(), 0))
                .max(findings.whole("spec.maxReplicaCount", spec.maxReplicaCount(), 1))
                .pollingInterval(findings.seconds("spec.pollingInterval", spec.pollingInterval(), 1))
                .successfulHistoryLimit(
                        findings.whole("spec.successfulJobsHistoryLimit", spec.successfulJobsHistoryLimit(), 0))
                .failedHistoryLimit(findings.whole("spec.failedJobsHistoryLimit", spec.failedJobsHistoryLimit(), 0))
                .strategy(strategy(strategy))
                .combine(findings.choice(
                        STRATEGY + ".multipleScalersCalculation", strategy.multipleScalersCalculation(), COMBINES))
                .pendingPodConditions(strategy.pendingPodConditions())
                .rollout(rollout(rollout.strategy()))
                .foregroundDeletion(Boolean.TRUE.equals(
                        findings.choice("spec.rollout.propagationPolicy", rollout.propagationPolicy(), FOREGROUND)))
                .fallback(fallback(annotations, resource))
                .paused(annotations.flag(Annotations.PAUSED));
        withdrawal(builder, resource.annotation(Annotations.WITHDRAW_AFTER));
        JobPolicy policy = builder.build();
        JobTemplateRules.checkName(resource.getMetadata().getName(), findings);
        JobTemplateRules.check(spec, findings);
        JobAdvice.give(resource, spec, policy, findings);
        return findings.compiled(policy);
    }

    private JobStrategy strategy(ScalingStrategy strategy) {
        JobStrategy.Kind kind = requireNonNullElse(
                findings.choice(STRATEGY + ".strategy", strategy.strategy(), STRATEGIES), JobStrategy.Kind.DEFAULT);
        if (kind != JobStrategy.Kind.CUSTOM) {
            String unused = "only the custom strategy uses this";
            if (strategy.customScalingQueueLengthDeduction() != null) {
                findings.add(Code.NO_EFFECT, DEDUCTION, unused, "Remove it");
            }
            if (Findings.isSet(strategy.customScalingRunningJobPercentage())) {
                findings.add(Code.NO_EFFECT, SHARE, unused, "Remove it");
            }
        }
        return switch (kind) {
            case DEFAULT -> JobStrategy.DEFAULT;
            case ACCURATE -> JobStrategy.ACCURATE;
            case EAGER -> JobStrategy.EAGER;
            case CUSTOM -> custom(strategy);
        };
    }

    private JobStrategy custom(ScalingStrategy strategy) {
        int deduction = requireNonNullElse(
                findings.whole(DEDUCTION, strategy.customScalingQueueLengthDeduction(), Integer.MIN_VALUE), 0);
        BigDecimal share = Findings.decimal(strategy.customScalingRunningJobPercentage());
        String fix = "Write a fraction, such as \"0.5\" for half";
        if (share == null) {
            findings.add(Code.NO_EFFECT, SHARE, "without a number here, custom acts as the default strategy", fix);
            return JobStrategy.DEFAULT;
        }
        if (share.signum() < 0 || share.compareTo(BigDecimal.ONE) > 0) {
            findings.add(
                    Code.UNCLEAR_VALUE,
                    SHARE,
                    "despite its name this is a fraction: each unfinished Job counts as " + share.toPlainString(),
                    fix);
        }
        if (deduction > 0) {
            findings.add(
                    Code.STRATEGY_MISMATCH,
                    DEDUCTION,
                    "a backlog that needs no more Jobs than this, " + deduction + ", never starts one",
                    "Set it to 0, unless the source always reports that much");
        }
        return JobStrategy.custom(deduction, share);
    }

    private JobPolicy.@Nullable Rollout rollout(@Nullable String strategy) {
        JobPolicy.Rollout current = findings.choice("spec.rollout.strategy", strategy, ROLLOUTS);
        JobPolicy.Rollout older = findings.choice("spec.rolloutStrategy", spec.rolloutStrategy(), ROLLOUTS);
        if ("default".equals(strategy)) {
            findings.add(
                    Code.OLD_SPELLING,
                    "spec.rollout.strategy",
                    "default is an older name for immediate, which deletes working Jobs when jobTargetRef changes",
                    "Write immediate, or remove it to let Jobs that have started finish");
        }
        if (older == null) {
            return current;
        }
        findings.add(
                Code.OLD_SPELLING,
                "spec.rolloutStrategy",
                "this is an older spelling of rollout.strategy"
                        + (current != null && current != older ? ", and overrides it" : ""),
                "Use rollout.strategy alone");
        return older;
    }

    private @Nullable Fallback fallback(AnnotationReader annotations, ScaledJob resource) {
        Integer jobs = annotations.count(Annotations.FALLBACK_JOBS);
        Integer threshold = annotations.count(Annotations.FAILURE_THRESHOLD);
        if (threshold != null && resource.annotation(Annotations.FALLBACK_JOBS) == null) {
            findings.add(
                    Code.NO_EFFECT,
                    AnnotationReader.field(Annotations.FAILURE_THRESHOLD),
                    "there is no fallback to start",
                    "Add " + Annotations.FALLBACK_JOBS);
        }
        return jobs == null ? null : Fallback.fixed(requireNonNullElse(threshold, Fallback.DEFAULT_THRESHOLD), jobs);
    }

    private void withdrawal(JobPolicy.Builder builder, @Nullable String text) {
        if (text == null) {
            return;
        }
        if (text.strip().equalsIgnoreCase("never")) {
            builder.neverWithdraw();
            return;
        }
        Duration after = duration(text.strip());
        if (after == null) {
            findings.add(
                    Code.INVALID_ANNOTATION,
                    AnnotationReader.field(Annotations.WITHDRAW_AFTER),
                    "this must be a duration with a unit, or never",
                    "Write one such as 90s, 10m or 1h30m");
            builder.neverWithdraw();
        } else {
            builder.withdrawAfter(after);
        }
    }

    /** A bare 300 means seconds in the spec and milliseconds in a trigger, so here it means nothing. */
    private static @Nullable Duration duration(String text) {
        try {
            return text.chars().allMatch(Character::isDigit) ? null : Conversions.duration(text);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
