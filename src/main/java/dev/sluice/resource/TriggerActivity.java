package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

@Part
public record TriggerActivity(
        @JsonProperty("isActive")
        @JsonPropertyDescription("Whether the reading is above the activation threshold.")
        @Nullable
        Boolean isActive) {}
