package dev.sluice.decision;

import java.util.Arrays;

/**
 * The largest of the values seen lately. Only values that no later one has matched are kept, so they fall from oldest to
 * newest and a steady signal takes one entry. The least is found by storing negated values. Immutable.
 */
final class Window {

    private final long[] times;
    private final int[] values;

    private Window(long[] times, int[] values) {
        this.times = times;
        this.values = values;
    }

    static Window of(long time, int value) {
        return new Window(new long[] {time}, new int[] {value});
    }

    /** This window with one more value, and without those that are as old as the span. */
    Window add(long time, int value, long span) {
        int end = values.length;
        while (end > 0 && values[end - 1] <= value) {
            end--;
        }
        int start = 0;
        while (start < end && (span == 0 || times[start] + span <= time)) {
            start++;
        }
        var next = new Window(Arrays.copyOfRange(times, start, end + 1), Arrays.copyOfRange(values, start, end + 1));
        next.times[end - start] = time;
        next.values[end - start] = value;
        return next;
    }

    int largest() {
        return values[0];
    }

    /** When a value this large was last seen. It must not be above {@link #largest}. */
    long lastReached(int value) {
        int at = values.length - 1;
        while (values[at] < value) {
            at--;
        }
        return times[at];
    }

    int entries() {
        return values.length;
    }
}
