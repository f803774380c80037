package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import org.jspecify.annotations.Nullable;

@Part
public record AuthenticationStatus(
        @JsonPropertyDescription("The ScaledObjects that use this, joined by commas.") @Nullable
        String scaledobjects,

        @JsonPropertyDescription("The ScaledJobs that use this, joined by commas.") @Nullable
        String scaledjobs) {}
