package dev.sluice.decision;

import java.math.BigDecimal;

/**
 * How Jobs needed become Jobs to start.
 *
 * @param deduction for CUSTOM: taken off the Jobs needed
 * @param runningShare for CUSTOM: the fraction of unfinished Jobs that is taken off too
 */
public record JobStrategy(Kind kind, int deduction, BigDecimal runningShare) {

    public static final JobStrategy DEFAULT = new JobStrategy(Kind.DEFAULT, 0, BigDecimal.ONE);
    public static final JobStrategy ACCURATE = new JobStrategy(Kind.ACCURATE, 0, BigDecimal.ONE);
    public static final JobStrategy EAGER = new JobStrategy(Kind.EAGER, 0, BigDecimal.ONE);

    public static JobStrategy custom(int deduction, BigDecimal runningShare) {
        return new JobStrategy(Kind.CUSTOM, deduction, runningShare);
    }

    /** Whether only the Jobs that have yet to take a message are set against the backlog. */
    public boolean countsWaiting() {
        return kind == Kind.ACCURATE || kind == Kind.EAGER;
    }

    /** The manifest's {@code scalingStrategy.strategy}. */
    public enum Kind {
        DEFAULT,
        CUSTOM,
        ACCURATE,
        EAGER
    }
}
