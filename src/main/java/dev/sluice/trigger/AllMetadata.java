package dev.sluice.trigger;

import java.util.Map;

/**
 * A parameter record's component for a trigger that passes its metadata on. No key is then unknown.
 *
 * @param values every key; one that ends in {@code FromEnv} has its variable's value, or is left out if there is none
 */
public record AllMetadata(Map<String, String> values) {}
