package dev.sluice.control;

import dev.sluice.decision.Fallback;
import dev.sluice.decision.TriggerPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What reports need of either kind's policy.
 *
 * @param paused whether any pause is in force, a one-way pause included
 */
record Limits(
        int min,
        int max,
        boolean paused,
        boolean formula,
        @Nullable Fallback fallback,
        List<TriggerPolicy> triggers) {

    /** For a manifest that is refused. */
    static final Limits NONE = new Limits(0, 0, false, false, null, List.of());
}
