package dev.sluice.decision;

import org.jspecify.annotations.Nullable;

/**
 * What a ScaledObject's {@code autoscaling.keda.sh/} annotations impose.
 *
 * @param pausedReplicas the size to keep, which pauses whatever {@code paused} says
 */
public record Overrides(
        boolean paused,
        @Nullable Integer pausedReplicas,
        boolean scaleInPaused,
        boolean scaleOutPaused,
        boolean forceActivation) {

    public static final Overrides NONE = new Overrides(false, null, false, false, false);

    /** Whether the Paused condition is true. */
    public boolean anyPause() {
        return paused || pausedReplicas != null || scaleInPaused || scaleOutPaused;
    }
}
