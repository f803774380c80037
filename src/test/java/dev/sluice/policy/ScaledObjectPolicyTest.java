package dev.sluice.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Fallback;
import dev.sluice.decision.MetricType;
import dev.sluice.decision.Modifiers;
import dev.sluice.decision.Overrides;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.decision.ScalingRules;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.resource.Annotations;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScaledObjectPolicyTest {

    private static final String SCALE_UP = "spec.advanced.horizontalPodAutoscalerConfig.behavior.scaleUp";

    private static Sample scalingUp(String rules) {
        return Sample.object()
                .with("advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleUp: {" + rules + "}}}}");
    }

    @Test
    void aBareManifestGetsKedasDefaultsAndNoFindings() {
        Compiled<ReplicaPolicy> compiled = Sample.object().asObject();

        assertThat(compiled.findings()).isEmpty();
        ReplicaPolicy policy = compiled.policy();
        assertThat(List.of(policy.min(), policy.max())).containsExactly(0, 100);
        assertThat(policy.pollingInterval()).isNull();
        assertThat(policy.cooldown()).hasSeconds(300);
        assertThat(policy.up()).isEqualTo(ScalingRules.DEFAULT_UP);
        assertThat(policy.down()).isEqualTo(ScalingRules.DEFAULT_DOWN);
    }

    @Test
    void everyFieldReachesThePolicy() {
        ReplicaPolicy policy = scalingUp(
                        "stabilizationWindowSeconds: 60, selectPolicy: Min, tolerance: 50m, policies: [{type: Pods, value: 1, periodSeconds: 45}]")
                .with(
                        "minReplicaCount: 2; maxReplicaCount: 9; idleReplicaCount: 1; pollingInterval: 7; cooldownPeriod: 20; initialCooldownPeriod: 40")
                .with("fallback: {failureThreshold: 3, replicas: 5, behavior: currentReplicasIfHigher}")
                .asObject()
                .policy();

        assertThat(List.of(policy.idle(), policy.min(), policy.max())).containsExactly(1, 2, 9);
        assertThat(List.of(
                        policy.pollingInterval(),
                        policy.cooldown(),
                        policy.initialCooldown(),
                        policy.up().window()))
                .map(Duration::toSeconds)
                .containsExactly(7L, 20L, 40L, 60L);
        assertThat(policy.up().select()).isEqualTo(ScalingRules.Select.MIN);
        assertThat(policy.up().tolerance()).isEqualByComparingTo("0.05");
        assertThat(policy.up().rates())
                .containsExactly(new ScalingRules.Rate(ScalingRules.Unit.PODS, 1, Duration.ofSeconds(45)));
        assertThat(policy.down()).isEqualTo(ScalingRules.DEFAULT_DOWN);
        assertThat(policy.fallback()).isEqualTo(new Fallback(3, 5, Fallback.Behavior.CURRENT_REPLICAS_IF_HIGHER));
    }

    @Test
    void reportsEveryProblemAtOnce() {
        Sample sample = scalingUp(
                        "stabilizationWindowSeconds: 3601, selectPolicy: Most, tolerance: much, policies: [{type: pods, value: 0, periodSeconds: 1801}]")
                .with("minReplicaCount: 5; maxReplicaCount: 2; idleReplicaCount: 5; pollingInterval: 3000000000")
                .annotated(Annotations.PAUSED_REPLICAS, "two");

        assertThat(sample.findings())
                .containsExactlyInAnyOrder(
                        "conflicting-fields spec.minReplicaCount",
                        "conflicting-fields spec.idleReplicaCount",
                        "invalid-value spec.pollingInterval",
                        "invalid-value " + SCALE_UP + ".stabilizationWindowSeconds",
                        "invalid-value " + SCALE_UP + ".selectPolicy",
                        "invalid-value " + SCALE_UP + ".tolerance",
                        "invalid-value " + SCALE_UP + ".policies[0].type",
                        "invalid-value " + SCALE_UP + ".policies[0].value",
                        "invalid-value " + SCALE_UP + ".policies[0].periodSeconds",
                        "invalid-annotation metadata.annotations.autoscaling.keda.sh/paused-replicas");
        assertThat(sample.asObject().policy()).isNull();
        assertThat(sample.asObject().refusal())
                .contains("spec.minReplicaCount: 5 is above maxReplicaCount, 2.", "one of Disabled, Max, Min");
    }

    @Test
    void aBadTriggerFailsAloneAndKeepsItsPlace() {
        Compiled<ReplicaPolicy> compiled = Sample.object()
                .triggers(
                        "{type: promethus, metadata: {}}",
                        Sample.PROMETHEUS,
                        Sample.PROMETHEUS.replace("'10'", "ten").replace("load", "other"))
                .asObject();

        assertThat(compiled.policy().triggers())
                .map(TriggerPolicy::signal)
                .satisfiesExactly(
                        first -> assertThat(((Signal.Invalid) first).cause()).contains("prometheus"),
                        second -> assertThat(second).isInstanceOf(Signal.Measured.class),
                        third -> assertThat(((Signal.Invalid) third).cause()).contains("threshold"));
        assertThat(compiled.findings())
                .map(Finding::field)
                .containsExactly("spec.triggers[0].type", "spec.triggers[2].metadata.threshold");
    }

    @Test
    void triggersWithoutNamesGetDistinctOnes() {
        String unnamed = Sample.PROMETHEUS.replace("name: load, ", "");
        Sample sample = Sample.object().triggers(unnamed, unnamed, Sample.prometheus("prometheus-1", "up"), Sample.CPU);

        assertThat(sample.asObject().policy().triggers())
                .map(TriggerPolicy::name)
                .doesNotHaveDuplicates()
                .startsWith("prometheus-0")
                .endsWith("prometheus-1", "cpu");
    }

    @Test
    void twoTriggersOfOneNameAreRefused() {
        Sample sample = Sample.object().triggers(Sample.PROMETHEUS, Sample.PROMETHEUS);

        assertThat(sample.findings()).containsExactly("conflicting-fields spec.triggers[1].name");
        assertThat(sample.asObject().policy()).isNull();
    }

    @Test
    void aFormulaKeepsItsFractionalTarget() {
        Modifiers modifiers = Sample.object()
                .with(
                        "advanced: {scalingModifiers: {formula: load * 2, target: '0.5', activationTarget: '3', metricType: Value}}")
                .asObject()
                .policy()
                .modifiers();

        assertThat(modifiers.formula().inputs()).containsExactly("load");
        assertThat(modifiers.target()).isEqualByComparingTo("0.5");
        assertThat(modifiers.activation()).isEqualByComparingTo("3");
        assertThat(modifiers.metricType()).isEqualTo(MetricType.VALUE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            formula: lod, target: '1'                        | invalid-formula | formula
            formula: load +, target: '1'                     | invalid-formula | formula
            target: '1'                                      | missing-field   | formula
            formula: load                                    | invalid-value   | target
            formula: load, target: '0'                       | invalid-value   | target
            formula: load, target: '1e999999999'             | invalid-value   | target
            formula: load, target: '1', activationTarget: x  | invalid-value   | activationTarget
            """)
    void refusesBadModifiers(String modifiers, String code, String field) {
        Sample sample = Sample.object().with("advanced: {scalingModifiers: {" + modifiers + "}}");

        assertThat(sample.findings()).containsExactly(code + " spec.advanced.scalingModifiers." + field);
        assertThat(sample.asObject().policy()).isNull();
    }

    @Test
    void theEmptyModifiersThatKedaWritesMeanNone() {
        Compiled<ReplicaPolicy> compiled =
                Sample.object().with("advanced: {scalingModifiers: {}}").asObject();

        assertThat(compiled.findings()).isEmpty();
        assertThat(compiled.policy().modifiers()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "true, true, 0",
        "True, true, 0",
        "false, false, 0",
        "0, false, 0",
        "no, false, 1",
        "OFF, false, 1",
        "maybe, true, 1",
        "'', true, 1"
    })
    void readsPausedAsItsAuthorMeantIt(String value, boolean paused, int advice) {
        Compiled<ReplicaPolicy> compiled =
                Sample.object().annotated(Annotations.PAUSED, value).asObject();

        assertThat(compiled.policy().paused()).isEqualTo(paused);
        assertThat(compiled.findings()).hasSize(advice);
    }

    @Test
    void annotationsBecomeOverrides() {
        Sample sample = Sample.object()
                .annotated(Annotations.PAUSED_REPLICAS, "0")
                .annotated(Annotations.PAUSED_SCALE_IN, "true");
        Sample other = Sample.object()
                .annotated(Annotations.PAUSED_SCALE_OUT, "true")
                .annotated(Annotations.FORCE_ACTIVATION, "true");

        assertThat(sample.asObject().policy().overrides()).isEqualTo(new Overrides(false, 0, true, false, false));
        assertThat(other.asObject().policy().overrides()).isEqualTo(new Overrides(false, null, false, true, true));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "1.5", "2147483648"})
    void aPausedCountThatIsNoCountStopsScaling(String value) {
        assertThat(Sample.object()
                        .annotated(Annotations.PAUSED_REPLICAS, value)
                        .asObject()
                        .policy())
                .isNull();
    }
}
