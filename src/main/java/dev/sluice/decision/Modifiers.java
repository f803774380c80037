package dev.sluice.decision;

import java.math.BigDecimal;

/**
 * The manifest's {@code scalingModifiers}: one signal, computed from every trigger but cpu and memory.
 *
 * @param metricType AVERAGE_VALUE or VALUE
 */
public record Modifiers(Formula formula, BigDecimal target, BigDecimal activation, MetricType metricType) {

    /** The name and type of the formula's own {@link TriggerOutcome}. */
    public static final String NAME = "formula";
}
