package dev.sluice.web.whatif;

import dev.sluice.policy.Finding;
import dev.sluice.replay.Comparison;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What an edited manifest would have done, what is wrong with it, and how to apply it. */
@Schema(name = "ReplayOutcome")
public record Outcome(
        Comparison comparison,
        List<Finding> findings,

        @Schema(
                implementation = Object[].class,
                description = "A JSON Patch to the live resource; null when it would have to spell out a hidden value")
        @Nullable
        JsonNode patch) {}
