package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Part
public record ScaledJobStatus(
        @JsonPropertyDescription("The resource's state. The message of Scaling explains the number of Jobs.") @Nullable
        List<Condition> conditions,

        @JsonPropertyDescription(
                "When a trigger was last seen active, in RFC 3339 form. Written when activity starts or ends.")
        @Nullable
        String lastActiveTime,

        @JsonPropertyDescription("The metric names of the triggers.") @Nullable
        List<String> externalMetricNames,

        @JsonPropertyDescription("Activity by metric name.") @Nullable
        Map<String, TriggerActivity> triggersActivity,

        @JsonPropertyDescription("The trigger types in use, joined by commas.") @Nullable
        String triggersTypes,

        @JsonPropertyDescription("The names of the authentication resources in use, joined by commas.") @Nullable
        String authenticationsTypes,

        @JsonProperty("Paused") @JsonPropertyDescription("Never written. See the Paused condition.") @Nullable
        String paused) {}
