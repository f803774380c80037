package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.crd.generator.annotation.SchemaFrom;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Part
@ValidationRule(
        value =
                "!has(self.minReplicaCount) || self.minReplicaCount <= (has(self.maxReplicaCount) ? self.maxReplicaCount : 100)",
        message = "minReplicaCount cannot be above maxReplicaCount, which is 100 unless set")
@ValidationRule(
        value =
                "!has(self.idleReplicaCount) || self.idleReplicaCount == 0 || (has(self.minReplicaCount) && self.idleReplicaCount < self.minReplicaCount)",
        message = "idleReplicaCount must be below minReplicaCount")
@ValidationRule(
        value = "!has(self.fallback) || " + ScaledObjectSpec.HAS_OTHER_TRIGGER,
        message = "fallback needs a trigger that is neither cpu nor memory")
@ValidationRule(
        value =
                "!has(self.fallback) || self.fallback.behavior != 'scalingModifiers' || (has(self.advanced) && has(self.advanced.scalingModifiers) && has(self.advanced.scalingModifiers.formula))",
        message = "fallback behavior scalingModifiers needs advanced.scalingModifiers.formula")
@ValidationRule(
        value =
                "!has(self.minReplicaCount) || self.minReplicaCount > 0 || (has(self.scaleTargetRef.kind) && !(self.scaleTargetRef.kind in ['Deployment', 'StatefulSet'])) || "
                        + ScaledObjectSpec.HAS_OTHER_TRIGGER,
        message = "cpu and memory cannot wake a workload: set minReplicaCount to 1 or more, or add another trigger")
public record ScaledObjectSpec(
        @Required @JsonPropertyDescription("The workload to scale, in the same namespace.")
        ScaleTargetRef scaleTargetRef,

        @Required
        @Size(min = 1)
        @JsonPropertyDescription("What to read. The trigger that asks for the most replicas wins.")
        List<TriggerSpec> triggers,

        @Min(1)
        @JsonPropertyDescription(
                "Seconds between reads. Default 5 for queues and 30 otherwise; at most 15 while there are replicas.")
        @Nullable
        Long pollingInterval,

        @Min(0)
        @JsonPropertyDescription("Seconds without activity before going to zero or to idleReplicaCount. Default 300.")
        @Nullable
        Long cooldownPeriod,

        @Min(0)
        @JsonPropertyDescription(
                "Seconds after creation in which a resource that was never active is not scaled to zero. Default 0.")
        @Nullable
        Long initialCooldownPeriod,

        @Min(0)
        @JsonPropertyDescription("The size while no trigger is active. It must be below minReplicaCount.")
        @Nullable
        Long idleReplicaCount,

        @Min(0) @JsonPropertyDescription("The fewest replicas. Default 0.") @Nullable
        Long minReplicaCount,

        @Min(1) @JsonPropertyDescription("The most replicas. Default 100.") @Nullable
        Long maxReplicaCount,

        @JsonPropertyDescription("What a trigger asks for while it keeps failing. Without it, the size is held.")
        @Nullable
        Fallback fallback,

        @JsonPropertyDescription("Rates, windows, formulas and what happens on deletion.") @Nullable
        Advanced advanced) {

    static final String HAS_OTHER_TRIGGER = "self.triggers.exists(t, t.type != 'cpu' && t.type != 'memory')";

    public boolean restoresOriginalReplicaCount() {
        return advanced != null && Boolean.TRUE.equals(advanced.restoreToOriginalReplicaCount());
    }

    @Part
    public record ScaleTargetRef(
            @Required @Size(min = 1) @JsonPropertyDescription("The workload's name.")
            String name,

            @JsonPropertyDescription("Default apps/v1.") @Nullable
            String apiVersion,

            @JsonPropertyDescription("Any kind with a scale subresource. Default Deployment.") @Nullable
            String kind,

            @JsonPropertyDescription("The container whose environment FromEnv parameters read. Default the first.")
            @Nullable
            String envSourceContainerName) {

        public String apiVersionOrDefault() {
            return apiVersion == null || apiVersion.isEmpty() ? "apps/v1" : apiVersion;
        }

        public String kindOrDefault() {
            return kind == null || kind.isEmpty() ? "Deployment" : kind;
        }
    }

    @Part
    public record Fallback(
            @Required
            @Min(0)
            @JsonPropertyDescription("Fallback starts when more reads than this have failed in a row.")
            Long failureThreshold,

            @Required @Min(0) @JsonPropertyDescription("The replicas to ask for.")
            Long replicas,

            @Default("static")
            @OneOf({"static", "currentReplicas", "currentReplicasIfHigher", "currentReplicasIfLower", "scalingModifiers"
            })
            @JsonPropertyDescription(
                    "Ask for replicas, the current size, the higher or the lower of the two, or let the formula see nil.")
            @Nullable
            String behavior) {}

    @Part
    public record Advanced(
            @JsonPropertyDescription("On deletion, give the workload back the size it had before it was first scaled.")
            @Nullable
            Boolean restoreToOriginalReplicaCount,

            @JsonPropertyDescription(
                    "Rates, windows and tolerances, written as for an HPA. Sluice applies them itself.")
            @Nullable
            HpaConfig horizontalPodAutoscalerConfig,

            @JsonPropertyDescription("Combines the named triggers into one figure.") @Nullable
            ScalingModifiers scalingModifiers) {}

    @Part
    public record HpaConfig(
            @JsonPropertyDescription("The name of the HPA to take over. Sluice creates none.") @Nullable
            String name,

            @JsonPropertyDescription("How fast the size may change.") @Nullable
            Behavior behavior) {}

    @Part
    public record Behavior(
            @JsonPropertyDescription(
                    "Default: no window, and 4 replicas or 100 percent in 15 seconds, whichever is more.")
            @Nullable
            ScalingRules scaleUp,

            @JsonPropertyDescription("Default: a window of 300 seconds, and no limit on the rate.") @Nullable
            ScalingRules scaleDown) {}

    @Part
    public record ScalingRules(
            @Min(0)
            @Max(3600)
            @JsonPropertyDescription("Seconds for which the triggers must have asked for a change before it is made.")
            @Nullable
            Long stabilizationWindowSeconds,

            @OneOf({"Max", "Min", "Disabled"})
            @JsonPropertyDescription(
                    "Follow the policy that allows the most (default) or the least, or never move this way.")
            @Nullable
            String selectPolicy,

            @JsonPropertyDescription("Limits on the rate of change. They replace the default ones.") @Nullable
            List<ScalingPolicy> policies,

            @SchemaFrom(type = Quantity.class)
            @JsonPropertyDescription(
                    "How far a reading may be from its target without a change, as a quoted fraction. Default 0.1.")
            @Nullable
            String tolerance) {}

    @Part
    public record ScalingPolicy(
            @Required @OneOf({"Pods", "Percent"}) @JsonPropertyDescription("The unit of value.")
            String type,

            @Required @Min(1) @JsonPropertyDescription("The largest change in one period.")
            Long value,

            @Required @Min(1) @Max(1800) @JsonPropertyDescription("The length of the period.")
            Long periodSeconds) {}

    /** KEDA writes an empty one into specs that have none, so empty means unset. */
    @Part
    @ValidationRule(
            value = "(has(self.formula) && self.formula != '') == (has(self.target) && self.target != '')",
            message = "formula and target must be set together")
    public record ScalingModifiers(
            @JsonPropertyDescription("An expression over trigger names, such as (orders + refunds) / 2.") @Nullable
            String formula,

            @JsonPropertyDescription("The target for the formula's result: a quoted number above 0.") @Nullable
            String target,

            @JsonPropertyDescription("The resource is active while the result is above this. Default 0.") @Nullable
            String activationTarget,

            @OneOf({"AverageValue", "Value"})
            @JsonPropertyDescription("How the result is compared with the target. Default AverageValue.")
            @Nullable
            String metricType) {}
}
