package dev.sluice.decision;

/**
 * A ScaledObject's decision, and the memory for its next one.
 *
 * @param memory takes no write for granted: once the size is written, go on with {@link ReplicaMemory#written}
 */
public record SizePlan(Decision decision, ReplicaMemory memory) {}
