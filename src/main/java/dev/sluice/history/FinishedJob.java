package dev.sluice.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A Job that reached its end.
 *
 * @param runningSince when it first began to run, if that is known
 * @param cause Kubernetes' one-word reason for a failure
 */
public record FinishedJob(
        String name,
        boolean succeeded,
        Instant created,
        @Nullable Instant runningSince,
        Instant finished,
        @Nullable String cause) {}
