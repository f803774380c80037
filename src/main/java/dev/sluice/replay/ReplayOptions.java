package dev.sluice.replay;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a replay assumes, and how much it reports.
 *
 * @param points the most points in the curve
 * @param decisions the most decisions to list
 * @param holds whether to list a hold whenever its reason changes
 * @param size the size while a CSV without sizes was recorded; null for the manifest's least
 * @param jobStart how long a Job takes to start running; null for the recorded median
 * @param jobRun how long a Job runs; null for the recorded median
 */
public record ReplayOptions(
        int points,
        int decisions,
        boolean holds,
        @Nullable Integer size,
        @Nullable Duration jobStart,
        @Nullable Duration jobRun) {

    public static final ReplayOptions DEFAULT = new ReplayOptions(600, 500, false, null, null, null);

    private static final int MAX_POINTS = 10_000;
    private static final Duration LONGEST_JOB = Duration.ofDays(365);

    public ReplayOptions {
        if (points < 2 || points > MAX_POINTS) {
            throw new IllegalArgumentException("The number of points must be between 2 and " + MAX_POINTS + ".");
        }
        if (size != null && size < 0) {
            throw new IllegalArgumentException("The starting size must not be negative.");
        }
        if (outOfRange(jobStart) || outOfRange(jobRun)) {
            throw new IllegalArgumentException("A Job's start and run times must be between 0 and 365 days.");
        }
    }

    public ReplayOptions withJobTimes(@Nullable Duration start, @Nullable Duration run) {
        return new ReplayOptions(points, decisions, holds, size, start, run);
    }

    private static boolean outOfRange(@Nullable Duration time) {
        return time != null && (time.isNegative() || time.compareTo(LONGEST_JOB) > 0);
    }
}
