package dev.sluice.trigger.azure;

import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Hands out turns so that no second holds more than a fixed number of them. */
final class Pacer {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    /** The latest turns, as a ring. */
    private final long[] turns;

    private final long longestWait;
    private int oldest;

    Pacer(int perSecond, Duration longestWait, long nowNanos) {
        this.turns = new long[perSecond];
        this.longestWait = longestWait.toNanos();
        Arrays.fill(turns, nowNanos - SECOND);
    }

    /** Takes a turn and gives the time until it; empty, taking none, if that would be too long. */
    synchronized Optional<Duration> take(long nowNanos) {
        long wait = Math.max(0, turns[oldest] + SECOND - nowNanos);
        if (wait > longestWait) {
            return Optional.empty();
        }
        turns[oldest] = nowNanos + wait;
        oldest = (oldest + 1) % turns.length;
        return Optional.of(Duration.ofNanos(wait));
    }
}
