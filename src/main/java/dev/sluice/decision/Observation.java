package dev.sluice.decision;

import java.time.Instant;
import java.util.Map;

/**
 * Everything that one evaluation takes from the world. History keeps these, and replay feeds them back.
 *
 * @param size the target's spec.replicas, or the number of unfinished Jobs
 * @param ready the target's ready pods, or the number of running Jobs
 * @param readings by trigger name; scheduled and invalid triggers have none
 * @param fresh false when the readings are those of an earlier evaluation, as at a cron edge
 */
public record Observation(Instant time, int size, int ready, Map<String, Reading> readings, boolean fresh) {}
