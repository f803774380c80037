package dev.sluice.history;

import dev.sluice.decision.JobCounts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lines for a chart. Each has one entry for each of {@code times}: the highest value in the step that begins there, so
 * that no peak is lost, or null where nothing is known. Periods and gaps have exact ends, oldest first.
 *
 * @param size replicas, or unfinished Jobs
 * @param decided the size that Sluice chose, which differs from {@code size} in observe mode
 * @param wanted what the triggers asked for, before any limit; null where none had a part, as in a pause
 * @param jobs the counts when most Jobs were unfinished; all null for a ScaledObject
 * @param errors when a trigger was failing or invalid, or something kept Sluice from acting
 */
public record Series(
        Duration step,
        List<Instant> times,
        List<@Nullable Integer> size,
        List<@Nullable Integer> decided,
        List<@Nullable Integer> wanted,
        List<@Nullable JobCounts> jobs,
        List<Trigger> triggers,
        List<Period> fallback,
        List<Period> errors,
        List<Gap> gaps) {

    /** The figure that a trigger or the formula compared with its target. It is null while reads fail. */
    public record Trigger(String name, List<@Nullable Double> values) {}

    public record Period(Instant from, Instant to) {}
}
