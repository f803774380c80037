package dev.sluice.decision;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Decimal arithmetic that stays cheap and in range, whatever a source or a manifest supplies. */
public final class Decimals {

    private static final int RANGE = 308;
    private static final BigDecimal LARGEST = BigDecimal.ONE.scaleByPowerOfTen(RANGE);
    private static final BigDecimal SMALLEST = BigDecimal.ONE.scaleByPowerOfTen(-RANGE);
    private static final BigDecimal MOST = BigDecimal.valueOf(Integer.MAX_VALUE);

    /** A double has 15 to 17 digits, and a sum of doubles spoils the last few. */
    private static final int TRUSTED_DIGITS = 12;

    private Decimals() {}

    /**
     * Makes a number from outside safe to compute with. Adding 1 to 1e999999999 would take a billion digits, so the
     * magnitude is capped. A source's 0.30000000000000004 would need a fourth replica at 0.1 each, so a fraction is cut to
     * twelve significant digits.
     */
    public static BigDecimal tame(BigDecimal value) {
        if (value.signum() == 0) {
            return BigDecimal.ZERO;
        }
        long magnitude = (long) value.precision() - value.scale();
        if (Math.abs(magnitude) > RANGE) {
            BigDecimal bound = magnitude > 0 ? LARGEST : SMALLEST;
            return value.signum() > 0 ? bound : bound.negate();
        }
        int digits = (int) Math.max(TRUSTED_DIGITS, magnitude);
        return value.precision() > digits ? value.round(new MathContext(digits, RoundingMode.HALF_EVEN)) : value;
    }

    /** How many shares it takes to cover an amount, up to the largest int. */
    static int shares(BigDecimal amount, BigDecimal share) {
        return amount.signum() <= 0
                ? 0
                : amount.divide(share, 0, RoundingMode.CEILING).min(MOST).intValue();
    }

    static BigDecimal times(BigDecimal value, int count) {
        return value.multiply(BigDecimal.valueOf(count));
    }

    /** One of so many equal parts, with enough digits to show. */
    static BigDecimal each(BigDecimal total, int count) {
        BigDecimal parts = BigDecimal.valueOf(count);
        int leadingZeros = parts.precision() - (total.precision() - total.scale());
        return total.divide(parts, total.compareTo(parts) >= 0 ? 2 : leadingZeros + 3, RoundingMode.HALF_UP);
    }
}
