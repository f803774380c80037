package dev.sluice.decision;

/**
 * What stands in for a trigger that keeps failing.
 *
 * @param failureThreshold fallback starts when consecutive failures exceed this
 * @param count replicas, or unfinished Jobs
 */
public record Fallback(int failureThreshold, int count, Behavior behavior) {

    /** For ScaledJobs, whose threshold is an optional annotation. */
    public static final int DEFAULT_THRESHOLD = 3;

    public static Fallback fixed(int failureThreshold, int count) {
        return new Fallback(failureThreshold, count, Behavior.STATIC);
    }

    int countAt(int size) {
        return switch (behavior) {
            case STATIC, SCALING_MODIFIERS -> count;
            case CURRENT_REPLICAS -> size;
            case CURRENT_REPLICAS_IF_HIGHER -> Math.max(size, count);
            case CURRENT_REPLICAS_IF_LOWER -> Math.min(size, count);
        };
    }

    /** The manifest's {@code fallback.behavior}. */
    public enum Behavior {
        STATIC,
        CURRENT_REPLICAS,
        CURRENT_REPLICAS_IF_HIGHER,
        CURRENT_REPLICAS_IF_LOWER,
        /** The failing trigger is nil in the formula, and only a nil result takes the count. */
        SCALING_MODIFIERS
    }
}
