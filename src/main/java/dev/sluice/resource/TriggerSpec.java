package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.generator.annotation.ValidationRule;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One trigger, as a manifest states it. */
@Part
@ValidationRule(
        value = "!has(self.useCachedMetrics) || !self.useCachedMetrics || !(self.type in ['cpu', 'memory', 'cron'])",
        message = "useCachedMetrics cannot be set on a cpu, memory or cron trigger")
public record TriggerSpec(
        @Required
        @Size(min = 1)
        @JsonPropertyDescription("The kind of source, such as aws-sqs-queue, prometheus or cron.")
        String type,

        @JsonPropertyDescription("A name that is unique in this resource, for formulas and explanations.") @Nullable
        String name,

        @Required @JsonPropertyDescription("The parameters of this type. All values are strings, so quote numbers.")
        Map<String, String> metadata,

        @JsonPropertyDescription(
                "AverageValue (default) if the reading is a total, Value if it is already an average or a ratio, or Utilization for cpu and memory.")
        @Nullable
        String metricType,

        @JsonPropertyDescription("Read only every pollingInterval, even when that is longer than 15 seconds.") @Nullable
        Boolean useCachedMetrics,

        @JsonPropertyDescription("Where the credentials come from.") @Nullable
        AuthenticationRef authenticationRef) {

    @Part
    public record AuthenticationRef(
            @Required @JsonPropertyDescription("The name of the authentication resource.")
            String name,

            @OneOf({"TriggerAuthentication", "ClusterTriggerAuthentication"})
            @JsonPropertyDescription("Default TriggerAuthentication.")
            @Nullable
            String kind) {

        public boolean clusterWide() {
            return "ClusterTriggerAuthentication".equals(kind);
        }
    }
}
