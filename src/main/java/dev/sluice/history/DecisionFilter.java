package dev.sluice.history;

import dev.sluice.decision.Reason;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which decisions to list. A decision must meet every condition.
 *
 * @param reasons empty for any
 * @param changesOnly leaves out holds
 * @param troubleOnly keeps only those with a failing trigger, a fallback, or something that kept Sluice from acting
 */
public record DecisionFilter(
        @Nullable Instant from, @Nullable Instant to, Set<Reason> reasons, boolean changesOnly, boolean troubleOnly) {

    public static final DecisionFilter ALL = new DecisionFilter(null, null, Set.of(), false, false);
}
