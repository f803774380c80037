package dev.sluice.decision.formula;

import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The state of one computation. */
final class Run {
    final Map<String, BigDecimal> inputs;

    /** The values of let names and of each predicate's #. */
    final @Nullable Object[] locals;

    /** Whether a division or a power may have rounded something. */
    boolean inexact;

    boolean zeroOverZero;
    private int steps;

    Run(Map<String, BigDecimal> inputs, int locals) {
        this.inputs = inputs;
        this.locals = new Object[locals];
    }

    void step() {
        if (++steps > Expression.MAX_STEPS) {
            throw new FormulaException("the formula takes more than " + Expression.MAX_STEPS + " steps to compute");
        }
    }
}
