package dev.sluice.decision.formula;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * A finite number is a BigDecimal within a double's range, so no operation on it is slow. Infinity and NaN are Doubles,
 * because {@code min(a / b, 10)} is 10 in KEDA when b is 0.
 */
final class Arithmetic {

    private static final int RANGE = 308;
    private static final MathContext EXACT = MathContext.DECIMAL128;

    /** The most digits at which BigDecimal still divides in longs. */
    private static final MathContext QUOTIENT = new MathContext(17, RoundingMode.HALF_EVEN);

    private static final MathContext SETTLED = new MathContext(14, RoundingMode.HALF_EVEN);

    private Arithmetic() {}

    static Number add(Number a, Number b) {
        return (a instanceof BigDecimal x && b instanceof BigDecimal y)
                ? ranged(x.add(y, EXACT))
                : of(a.doubleValue() + b.doubleValue());
    }

    static Number negate(Number a) {
        return a instanceof BigDecimal x ? x.negate() : of(-a.doubleValue());
    }

    static Number abs(Number a) {
        return a instanceof BigDecimal x ? x.abs() : of(Math.abs(a.doubleValue()));
    }

    static Number multiply(Number a, Number b) {
        return (a instanceof BigDecimal x && b instanceof BigDecimal y)
                ? ranged(x.multiply(y, EXACT))
                : of(a.doubleValue() * b.doubleValue());
    }

    static Number divide(Number a, Number b, Run run) {
        if (a instanceof BigDecimal x && b instanceof BigDecimal y) {
            if (y.signum() != 0) {
                run.inexact = true;
                return ranged(x.divide(y, QUOTIENT));
            }
            if (x.signum() == 0) {
                run.zeroOverZero = true;
                return BigDecimal.ZERO;
            }
        }
        return of(a.doubleValue() / b.doubleValue());
    }

    static Number remainder(Number a, Number b) {
        return (a instanceof BigDecimal x && b instanceof BigDecimal y && y.signum() != 0)
                ? ranged(x.remainder(y))
                : of(Double.NaN);
    }

    static Number power(Number a, Number b, Run run) {
        run.inexact = true;
        return of(Math.pow(a.doubleValue(), b.doubleValue()));
    }

    static Number whole(Number a, RoundingMode mode, Run run) {
        return settle(a, run) instanceof BigDecimal x ? ranged(x.setScale(0, mode)) : a;
    }

    /** Negative, zero or positive as a is below, at or above b; NaN if either is. */
    static double compare(Number a, Number b, Run run) {
        if (settle(a, run) instanceof BigDecimal x && settle(b, run) instanceof BigDecimal y) {
            return x.compareTo(y);
        }
        return a.doubleValue() == b.doubleValue() ? 0 : a.doubleValue() - b.doubleValue();
    }

    /** Drops the digits that rounding has disturbed: 2 / 3 * 3 is 2.00000000000000001, which would round up to 3. */
    static Number settle(Number a, Run run) {
        return (run.inexact && a instanceof BigDecimal x) ? x.round(SETTLED) : a;
    }

    static Number ranged(BigDecimal value) {
        long magnitude = (long) value.precision() - value.scale();
        if (value.signum() == 0 || magnitude < -RANGE) {
            return BigDecimal.ZERO;
        }
        return magnitude > RANGE ? of(value.signum() * Double.POSITIVE_INFINITY) : value.round(EXACT);
    }

    private static Number of(double value) {
        if (Double.isFinite(value)) {
            return ranged(BigDecimal.valueOf(value));
        }
        return value;
    }
}
