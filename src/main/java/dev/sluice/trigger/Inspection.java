package dev.sluice.trigger;

import dev.sluice.decision.Signal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a trigger's manifest alone tells.
 *
 * @param signal {@link Signal.Invalid}, with every error as its cause, if any problem is of kind INVALID
 * @param cheap whether its read is a cheap look at a queue's depth
 * @param metricStem the stem of KEDA's name for the metric; null for the type's name
 * @param problems every error and all advice
 */
public record Inspection(
        Signal signal, boolean cheap, @Nullable String metricStem, List<Problem> problems) {}
