package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Part
public record ScaledObjectStatus(
        @JsonPropertyDescription("The resource's state. The message of Scaling explains the size.") @Nullable
        List<Condition> conditions,

        @JsonPropertyDescription(
                "When a trigger was last seen active, in RFC 3339 form. Written when activity starts or ends.")
        @Nullable
        String lastActiveTime,

        @JsonPropertyDescription("The workload's API version and kind, such as apps/v1.Deployment.") @Nullable
        String scaleTargetKind,

        @JsonPropertyDescription("The workload's type, as discovery gives it.") @Nullable
        GroupVersionKindResource scaleTargetGVKR,

        @JsonPropertyDescription("The workload's size before it was first scaled.") @Nullable
        Long originalReplicaCount,

        @JsonPropertyDescription("The size that the paused-replicas annotation holds.") @Nullable
        Long pausedReplicaCount,

        @JsonPropertyDescription("The metric names of triggers other than cpu and memory.") @Nullable
        List<String> externalMetricNames,

        @JsonPropertyDescription("The names of the cpu and memory metrics in use.") @Nullable
        List<String> resourceMetricNames,

        @JsonPropertyDescription("Set to composite-metric when there is a formula.") @Nullable
        String compositeScalerName,

        @JsonPropertyDescription("Failed reads by metric name, when fallback is set.") @Nullable
        Map<String, Health> health,

        @JsonPropertyDescription("Activity by metric name.") @Nullable
        Map<String, TriggerActivity> triggersActivity,

        @JsonPropertyDescription("The trigger types in use, joined by commas.") @Nullable
        String triggersTypes,

        @JsonPropertyDescription("The names of the authentication resources in use, joined by commas.") @Nullable
        String authenticationsTypes,

        @JsonPropertyDescription("The HPA that KEDA made. Sluice clears this when it takes over.") @Nullable
        String hpaName) {

    @Part
    public record GroupVersionKindResource(
            @Required @JsonPropertyDescription("The API group.")
            String group,

            @Required @JsonPropertyDescription("The API version.")
            String version,

            @Required @JsonPropertyDescription("The kind.") String kind,

            @Required @JsonPropertyDescription("The plural name in API paths.")
            String resource) {}

    @Part
    public record Health(
            @JsonPropertyDescription("Reads that failed in a row.") @Nullable
            Long numberOfFailures,

            @JsonPropertyDescription("Happy or Failing.") @Nullable
            String status) {}
}
