package dev.sluice.decision;

import dev.sluice.decision.formula.Expression;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A parsed {@code scalingModifiers.formula}. */
public final class Formula {

    private final String text;
    private final Expression expression;
    private final BigDecimal factor;

    private Formula(String text, Expression expression, BigDecimal factor) {
        this.text = text;
        this.expression = expression;
        this.factor = factor;
    }

    /**
     * Parses and type-checks a formula.
     *
     * @param names the named triggers, other than cpu and memory
     * @throws IllegalArgumentException with a message for the manifest's author
     */
    public static Formula parse(String text, Collection<String> names) {
        return new Formula(text, Expression.parse(text, names), BigDecimal.ONE);
    }

    public String text() {
        return text;
    }

    /** The triggers that it refers to. */
    public Set<String> inputs() {
        return expression.inputs();
    }

    /** This formula with its result multiplied, which is how a replay spreads it over another number of replicas. */
    public Formula times(BigDecimal multiplier) {
        return new Formula(text, expression, factor.multiply(multiplier));
    }

    Expression.Result evaluate(Map<String, BigDecimal> values) {
        Expression.Result result = expression.evaluate(values);
        BigDecimal value = result.value();
        return value == null
                ? result
                : new Expression.Result(Decimals.tame(value.multiply(factor)), result.zeroOverZero());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Formula that && text.equals(that.text) && factor.compareTo(that.factor) == 0;
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
