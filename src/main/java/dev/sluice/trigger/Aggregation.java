package dev.sluice.trigger;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;

/** How several numbers become one. */
public enum Aggregation {
    AVERAGE,
    SUM,
    MAX,
    MIN;

    /** The list must not be empty. */
    public BigDecimal of(List<BigDecimal> values) {
        return switch (this) {
            case AVERAGE -> SUM.of(values).divide(BigDecimal.valueOf(values.size()), MathContext.DECIMAL64);
            case SUM -> values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
            case MAX -> Collections.max(values);
            case MIN -> Collections.min(values);
        };
    }
}
