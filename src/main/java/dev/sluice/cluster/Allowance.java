package dev.sluice.cluster;

import java.time.Duration;

/** A token bucket: a burst at once, then a steady rate. */
public final class Allowance {

    private final long nanosEach;
    private final long burstNanos;
    private long spentUntil = System.nanoTime();

    public Allowance(int burst, Duration each) {
        this.nanosEach = each.toNanos();
        this.burstNanos = nanosEach * burst;
    }

    public synchronized boolean take() {
        long now = System.nanoTime();
        long owed = Math.max(0, spentUntil - now) + nanosEach;
        if (owed > burstNanos) {
            return false;
        }
        spentUntil = now + owed;
        return true;
    }
}
