package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.crd.generator.annotation.SchemaFrom;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.kubernetes.api.model.batch.v1.JobSpec;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A ScaledJob's spec. jobTargetRef stays plain JSON, so fields newer than fabric8's model reach the Job unchanged. */
@Part
public record ScaledJobSpec(
        @Required
        @SchemaFrom(type = JobSpec.class)
        @JsonPropertyDescription(
                "The spec of each Job: see kubectl explain job.spec. restartPolicy defaults to OnFailure.")
        Map<String, Object> jobTargetRef,

        @Required @Size(min = 1) @JsonPropertyDescription("What to read.")
        List<TriggerSpec> triggers,

        @Min(1) @JsonPropertyDescription("Seconds between reads. Default 30.") @Nullable
        Long pollingInterval,

        @Min(0) @JsonPropertyDescription("Jobs to keep on standby even with no work. Default 0.") @Nullable
        Long minReplicaCount,

        @Min(1) @JsonPropertyDescription("The most unfinished Jobs, under any strategy. Default 100.") @Nullable
        Long maxReplicaCount,

        @Min(0) @JsonPropertyDescription("How many succeeded Jobs to keep. Default 100.") @Nullable
        Long successfulJobsHistoryLimit,

        @Min(0) @JsonPropertyDescription("How many failed Jobs to keep. Default 100.") @Nullable
        Long failedJobsHistoryLimit,

        @JsonPropertyDescription("The container whose environment FromEnv parameters read. Default the first.")
        @Nullable
        String envSourceContainerName,

        @JsonPropertyDescription("What becomes of existing Jobs when jobTargetRef changes.") @Nullable
        Rollout rollout,

        @OneOf({"gradual", "immediate", "default"})
        @JsonPropertyDescription("The older spelling of rollout.strategy, which it overrides.")
        @Nullable
        String rolloutStrategy,

        @JsonPropertyDescription("How readings become a number of new Jobs.") @Nullable
        ScalingStrategy scalingStrategy) {

    @Part
    public record Rollout(
            @OneOf({"gradual", "immediate", "default"})
            @JsonPropertyDescription(
                    "gradual keeps all Jobs; immediate (or default) deletes them. Unset, Jobs that have started finish and the rest are replaced.")
            @Nullable
            String strategy,

            @OneOf({"background", "foreground"})
            @JsonPropertyDescription("How a rollout deletes Jobs. Default background.")
            @Nullable
            String propagationPolicy) {}

    @Part
    public record ScalingStrategy(
            @OneOf({"default", "custom", "accurate", "eager"})
            @JsonPropertyDescription(
                    "default and custom suit a reading that includes work in progress; accurate and eager suit one that leaves it out.")
            @Nullable
            String strategy,

            @JsonPropertyDescription("Under custom, a number to take off the Jobs needed. Default 0.") @Nullable
            Long customScalingQueueLengthDeduction,

            @JsonPropertyDescription(
                    "Under custom, the share of unfinished Jobs to take off the Jobs needed, as a quoted fraction such as 0.5.")
            @Nullable
            String customScalingRunningJobPercentage,

            @JsonPropertyDescription("A Job is pending until one of its pods has met all of these conditions.")
            @Nullable
            List<String> pendingPodConditions,

            @OneOf({"max", "min", "avg", "sum"})
            @JsonPropertyDescription("How the Jobs needed by the active triggers are combined. Default max.")
            @Nullable
            String multipleScalersCalculation) {}
}
