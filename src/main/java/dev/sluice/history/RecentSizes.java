package dev.sluice.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The highest size in each of the last minutes, so that a page of sparklines needs no database. Not thread-safe. */
final class RecentSizes {

    static final long MINUTE = 60_000;

    private static final int UNKNOWN = -1;

    private final int[] peaks = new int[Sparkline.MINUTES];
    private long minute;
    private int size = UNKNOWN;

    /** The first minute that this process saw, until what came before has been loaded. */
    private long blindUntil;

    RecentSizes(long millis) {
        Arrays.fill(peaks, UNKNOWN);
        minute = millis / MINUTE;
        blindUntil = minute;
    }

    void add(long millis, int next) {
        advance(millis / MINUTE);
        size = next;
        raise(minute, next);
    }

    boolean isComplete(long now) {
        return blindUntil <= now / MINUTE - peaks.length;
    }

    /** Takes in what the database holds of the time before this process began to scale the resource. */
    void complete(long now, Sparkline stored) {
        advance(now / MINUTE);
        for (int i = 0; i < peaks.length; i++) {
            long then = now / MINUTE - peaks.length + 1 + i;
            Integer peak = stored.sizes().get(i);
            if (peak != null && then <= blindUntil && then > minute - peaks.length) {
                raise(then, peak);
            }
        }
        blindUntil = Long.MIN_VALUE;
    }

    Sparkline sparkline(long now) {
        advance(now / MINUTE);
        List<@Nullable Integer> sizes = new ArrayList<>();
        for (long then = minute - peaks.length + 1; then <= minute; then++) {
            int peak = peaks[slot(then)];
            sizes.add(peak == UNKNOWN ? null : peak);
        }
        return new Sparkline(sizes);
    }

    private void advance(long to) {
        for (long then = Math.max(minute, to - peaks.length) + 1; then <= to; then++) {
            peaks[slot(then)] = size;
        }
        minute = Math.max(minute, to);
    }

    private void raise(long then, int peak) {
        peaks[slot(then)] = Math.max(peaks[slot(then)], peak);
    }

    private int slot(long then) {
        return Math.floorMod(then, peaks.length);
    }
}
