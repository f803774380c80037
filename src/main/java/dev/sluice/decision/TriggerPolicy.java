package dev.sluice.decision;

/**
 * One trigger of a policy.
 *
 * @param name the manifest's name for it, else its type, with its position added where that would be ambiguous
 */
public record TriggerPolicy(String name, String type, MetricType metricType, Signal signal) {}
