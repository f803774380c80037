package dev.sluice.resource;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** One aspect of a resource's state. It has no timestamps, because KEDA's CRDs would prune them. */
@Part
public record Condition(
        @Required @JsonPropertyDescription("Ready, Active, Fallback, Paused or Scaling.")
        String type,

        @Required @JsonPropertyDescription("True, False or Unknown.")
        String status,

        @JsonPropertyDescription("The cause, in one word.") @Nullable
        String reason,

        @JsonPropertyDescription("The cause, for people. For Scaling, why the size is what it is.") @Nullable
        String message) {}
