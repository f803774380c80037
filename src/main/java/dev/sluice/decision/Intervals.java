package dev.sluice.decision;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How often a resource's triggers are read. */
public final class Intervals {

    public static final Duration DEFAULT = Duration.ofSeconds(30);
    private static final Duration CHEAP_QUEUE = Duration.ofSeconds(5);
    public static final Duration AS_THE_HPA = Duration.ofSeconds(15);

    private Intervals() {}

    /** What one trigger of a ScaledObject asks for. */
    public static Duration of(@Nullable Duration stated, boolean cheap, boolean cached, int size) {
        if (stated == null && cheap) {
            return CHEAP_QUEUE;
        }
        Duration interval = stated == null ? DEFAULT : stated;
        return size > 0 && !cached && interval.compareTo(AS_THE_HPA) > 0 ? AS_THE_HPA : interval;
    }
}
