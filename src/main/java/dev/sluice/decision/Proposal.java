package dev.sluice.decision;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A trigger's outcome, with what the rest of the decision needs to know of it.
 *
 * @param restraint why it asks for the present size although its figure is off target
 * @param until when that restraint ends
 */
record Proposal(
        TriggerOutcome outcome,
        @Nullable Reason restraint,
        @Nullable Instant until) {

    static Proposal of(TriggerOutcome outcome) {
        return new Proposal(outcome, null, null);
    }

    /** The size asked for, or -1 if it has no say. */
    int size() {
        Integer size = outcome.proposal();
        return size != null ? size : -1;
    }
}
