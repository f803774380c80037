package dev.sluice.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Fallback;
import dev.sluice.decision.JobPolicy;
import dev.sluice.decision.JobStrategy;
import dev.sluice.resource.Annotations;
import dev.sluice.resource.ScaledJob;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScaledJobPolicyTest {

    @Test
    void everyFieldAndAnnotationReachesThePolicy() {
        JobPolicy policy = Sample.job()
                .with(
                        "minReplicaCount: 1; maxReplicaCount: 8; pollingInterval: 2; successfulJobsHistoryLimit: 3; failedJobsHistoryLimit: 0")
                .with("rollout: {strategy: gradual, propagationPolicy: foreground}")
                .with(
                        "scalingStrategy: {strategy: custom, customScalingQueueLengthDeduction: 1, customScalingRunningJobPercentage: '0.5', multipleScalersCalculation: sum, pendingPodConditions: [Ready, Ready]}")
                .annotated(Annotations.PAUSED, "true")
                .annotated(Annotations.WITHDRAW_AFTER, "1h30m")
                .annotated(Annotations.FALLBACK_JOBS, "4")
                .annotated(Annotations.FAILURE_THRESHOLD, "6")
                .asJob()
                .policy();

        assertThat(policy)
                .isEqualTo(new JobPolicy(
                        1,
                        8,
                        Duration.ofSeconds(2),
                        policy.triggers(),
                        JobStrategy.custom(1, new BigDecimal("0.5")),
                        JobPolicy.Combine.SUM,
                        List.of("Ready"),
                        3,
                        0,
                        JobPolicy.Rollout.GRADUAL,
                        true,
                        Duration.ofMinutes(90),
                        Fallback.fixed(6, 4),
                        true));
    }

    @Test
    void aBareManifestGetsTheDefaultsAndNoFindings() {
        Compiled<JobPolicy> compiled = Sample.job().asJob();

        assertThat(compiled.findings()).isEmpty();
        assertThat(compiled.policy())
                .isEqualTo(JobPolicy.builder(compiled.policy().triggers()).build());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rollout: {strategy: default}                             | IMMEDIATE | spec.rollout.strategy
            rolloutStrategy: default                                 | IMMEDIATE | spec.rolloutStrategy
            rolloutStrategy: gradual; rollout: {strategy: immediate} | GRADUAL   | spec.rolloutStrategy
            """)
    void olderRolloutSpellingsWorkWithAdvice(String fields, JobPolicy.Rollout rollout, String field) {
        Sample sample = Sample.job().with(fields);

        assertThat(sample.asJob().policy().rollout()).isEqualTo(rollout);
        assertThat(sample.findings()).containsExactly("old-spelling " + field);
    }

    @Test
    void fallbackJobsAloneUsesAThresholdOfThree() {
        assertThat(Sample.job()
                        .annotated(Annotations.FALLBACK_JOBS, "2")
                        .asJob()
                        .policy()
                        .fallback())
                .isEqualTo(Fallback.fixed(3, 2));
    }

    @Test
    void withdrawalCanBeSwitchedOff() {
        assertThat(Sample.job()
                        .annotated(Annotations.WITHDRAW_AFTER, "never")
                        .asJob()
                        .policy()
                        .withdrawAfter())
                .isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"300", "soon", "-5m", "", "99999999999999999999h"})
    void aWithdrawalTimeThatIsUnclearIsRefused(String value) {
        assertThat(Sample.job().annotated(Annotations.WITHDRAW_AFTER, value).findings())
                .containsExactly("invalid-annotation metadata.annotations.sluice.dev/withdraw-after");
    }

    @Test
    void customWithoutAShareIsTheDefaultStrategy() {
        Sample sample =
                Sample.job().with("scalingStrategy: {strategy: custom, customScalingRunningJobPercentage: 50%}");

        assertThat(sample.asJob().policy().strategy()).isEqualTo(JobStrategy.DEFAULT);
        assertThat(sample.findings())
                .containsExactly("no-effect spec.scalingStrategy.customScalingRunningJobPercentage");
    }

    @Test
    void aTemplateFromWhichNoJobCanBeMadeIsRefused() {
        String pod = "spec.jobTargetRef.template.spec";

        assertThat(Sample.job().pod("").findings()).containsExactly("missing-field " + pod + ".containers");
        assertThat(Sample.job().pod("containers: [{image: worker}]").findings())
                .containsExactly("missing-field " + pod + ".containers[0].name");
        assertThat(Sample.job().pod(Sample.POD + ", restartPolicy: Always").findings())
                .containsExactly("invalid-value " + pod + ".restartPolicy");
        assertThat(Sample.job()
                        .with("jobTargetRef: {podFailurePolicy: {rules: []}, template: {spec: {" + Sample.POD + "}}}")
                        .findings())
                .containsExactly("conflicting-fields " + pod + ".restartPolicy");
    }

    @Test
    void theNameMustFitInALabel() {
        assertThat(Sample.job().named("a".repeat(63)).findings()).isEmpty();
        assertThat(Sample.job().named("a".repeat(64)).findings()).containsExactly("invalid-value metadata.name");
    }

    @Test
    void aScaledJobWithoutASpecIsRefused() {
        assertThat(Policies.compile(new ScaledJob()).refusal()).startsWith("spec: the resource has no spec.");
    }
}
