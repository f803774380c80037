package dev.sluice.decision;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One pod's use of cpu (in cores) or memory (in bytes). Terminating and failed pods are not listed.
 *
 * @param ready the status of the Ready condition; null when the pod has no such condition
 * @param request null when a counted container has no request
 * @param sample null when the metrics API has nothing for the pod
 */
public record PodUsage(
        String pod,
        boolean pending,
        @Nullable Instant started,
        @Nullable Boolean ready,
        @Nullable Instant readyChanged,
        @Nullable BigDecimal request,
        @Nullable Sample sample) {

    /** Mean use over the window that ended at the given time. */
    public record Sample(BigDecimal usage, Instant time, Duration window) {}
}
