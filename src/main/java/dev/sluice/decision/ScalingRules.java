package dev.sluice.decision;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One direction of the manifest's {@code behavior}.
 *
 * @param window how long proposals must agree before the size moves this way
 * @param tolerance how far a reading may be from its target, as a fraction, without moving the size
 */
public record ScalingRules(Duration window, Select select, List<Rate> rates, BigDecimal tolerance) {

    /** The longest window that Kubernetes accepts. */
    public static final Duration MAX_WINDOW = Duration.ofHours(1);

    /** The longest period that Kubernetes accepts for a rate. */
    public static final Duration MAX_PERIOD = Duration.ofMinutes(30);

    private static final BigDecimal TEN_PERCENT = new BigDecimal("0.1");
    private static final Rate EVERYTHING = new Rate(Unit.PERCENT, 100, Duration.ofSeconds(15));

    public static final ScalingRules DEFAULT_UP = new ScalingRules(
            Duration.ZERO,
            Select.MAX,
            List.of(new Rate(Unit.PODS, 4, Duration.ofSeconds(15)), EVERYTHING),
            TEN_PERCENT);

    public static final ScalingRules DEFAULT_DOWN =
            new ScalingRules(Duration.ofMinutes(5), Select.MAX, List.of(EVERYTHING), TEN_PERCENT);

    public ScalingRules {
        rates = List.copyOf(rates);
    }

    /** These rules with the fields that a manifest sets. Null, or no rates, keeps a field as it is. */
    public ScalingRules with(
            @Nullable Duration window,
            @Nullable Select select,
            @Nullable List<Rate> rates,
            @Nullable BigDecimal tolerance) {
        return new ScalingRules(
                window != null ? window : this.window,
                select != null ? select : this.select,
                rates != null && !rates.isEmpty() ? rates : this.rates,
                tolerance != null ? tolerance : this.tolerance);
    }

    /** At most this many pods, or this percentage, in any one period. */
    public record Rate(Unit unit, int value, Duration period) {}

    /** What a rate counts. */
    public enum Unit {
        PODS,
        PERCENT
    }

    /** Which rate applies: the one that allows the largest change, the smallest, or no change at all. */
    public enum Select {
        MAX,
        MIN,
        DISABLED
    }
}
