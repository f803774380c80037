package dev.sluice.bench;

import java.time.Duration;
import java.util.Collection;
import java.util.Locale;

/** Statistics, and how they are written. */
final class Figures {
    private Figures() {}

    /** By nearest rank, so the answer is always one that was seen. */
    static Duration percentile(Collection<Duration> samples, int percent) {
        if (samples.isEmpty()) {
            throw new IllegalStateException("Nothing was measured: use a longer --window or a larger --scale");
        }
        return samples.stream().sorted().toList().get(Math.ceilDiv(samples.size() * percent, 100) - 1);
    }

    static String time(Duration time) {
        double millis = (double) time.toNanos() / 1e6;
        if (millis >= 1000) {
            return format(millis >= 10_000 ? "%.1f s" : "%.2f s", millis / 1000);
        }
        return format(millis >= 10 ? "%.0f ms" : "%.2f ms", millis);
    }

    static String mebibytes(long bytes) {
        return format("%,d MiB", Math.round((double) bytes / (1 << 20)));
    }

    static String count(long count) {
        return format("%,d", count);
    }

    static String format(String pattern, Number value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
