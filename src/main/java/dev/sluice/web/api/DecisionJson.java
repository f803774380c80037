package dev.sluice.web.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.history.StoredDecision;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A stored decision, with the decision's own fields at the top. */
@Schema(name = "RecordedDecision")
record DecisionJson(
        @JsonUnwrapped Decision decision,
        @Nullable JobCounts jobs,

        @Schema(description = "False when it was not carried out, as in observe mode")
        boolean applied) {

    static DecisionJson of(StoredDecision stored) {
        return new DecisionJson(stored.decision(), stored.jobs(), stored.applied());
    }
}
