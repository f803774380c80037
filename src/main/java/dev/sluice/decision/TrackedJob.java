package dev.sluice.decision;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A ScaledJob's Job.
 *
 * @param since when it entered this state; for a finished Job, when it finished
 * @param cause Kubernetes' one-word reason for a stuck, retrying or failed Job, such as ProviderFailed
 * @param detail the message that came with the cause
 * @param runningSince when it first began to run, if that is known
 * @param started whether any container, init containers included, has ever run
 * @param outdated whether it was made from an earlier jobTargetRef
 */
public record TrackedJob(
        String name,
        JobState state,
        Instant created,
        Instant since,
        @Nullable String cause,
        @Nullable String detail,
        @Nullable Instant runningSince,
        boolean started,
        boolean outdated) {}
