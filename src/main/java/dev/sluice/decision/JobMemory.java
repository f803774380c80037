package dev.sluice.decision;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What one ScaledJob's decisions must remember. It is immutable, and never stored. */
public final class JobMemory {

    private final @Nullable Instant lastActive;

    /** The first of an unbroken run of reads that found every queue empty. */
    final @Nullable Instant emptySince;

    final FailureCounts failures;

    JobMemory(@Nullable Instant lastActive, @Nullable Instant emptySince, FailureCounts failures) {
        this.lastActive = lastActive;
        this.emptySince = emptySince;
        this.failures = failures;
    }

    /**
     * The memory of a resource that this process has just met.
     *
     * @param active whether its status says Active=True
     * @param lastActive its status' lastActiveTime
     * @param fallback whether its status says Fallback=True
     */
    public static JobMemory seed(Instant time, boolean active, @Nullable Instant lastActive, boolean fallback) {
        return new JobMemory(active ? time : lastActive, null, FailureCounts.seed(fallback));
    }

    /** When a trigger was last active, if one ever was. */
    public @Nullable Instant lastActive() {
        return lastActive;
    }
}
