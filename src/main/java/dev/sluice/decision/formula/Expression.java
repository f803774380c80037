package dev.sluice.decision.formula;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A parsed and type-checked formula. The limits keep a tenant's formula from costing more than a few milliseconds. */
public final class Expression {

    public static final int MAX_LENGTH = 2_000;
    public static final int MAX_DEPTH = 64;
    public static final int MAX_STEPS = 10_000;

    private final Term term;
    private final Set<String> inputs;
    private final int locals;

    /**
     * What a formula gave.
     *
     * @param value null for nil
     * @param zeroOverZero whether 0/0 was read as 0 on the way
     */
    public record Result(@Nullable BigDecimal value, boolean zeroOverZero) {}

    Expression(Term term, Set<String> inputs, int locals) {
        if (!term.type().fits(ValueType.NUMBER)) {
            throw new FormulaException("the formula gives " + term.type().title + ", not a number"
                    + (term.type() == ValueType.BOOLEAN ? "; write it as: condition ? 1 : 0" : ""));
        }
        this.term = term;
        this.inputs = Collections.unmodifiableSet(inputs);
        this.locals = locals;
    }

    public static Expression parse(String text, Collection<String> names) {
        if (text.length() > MAX_LENGTH) {
            throw new FormulaException("the formula has " + text.length() + " characters; the limit is " + MAX_LENGTH);
        }
        if (text.isBlank()) {
            throw new FormulaException("the formula is empty");
        }
        return new Parser(text, names).parse();
    }

    public Set<String> inputs() {
        return inputs;
    }

    /** Computes the formula. An input that has no value is nil. */
    public Result evaluate(Map<String, BigDecimal> values) {
        var run = new Run(values, locals);
        return switch (term.value(run)) {
            case null -> new Result(null, run.zeroOverZero);
            case BigDecimal number -> new Result((BigDecimal) Arithmetic.settle(number, run), run.zeroOverZero);
            case Double _ -> throw new FormulaException("the result is not finite, as after a division by zero");
            default -> throw new FormulaException("the result is not a number");
        };
    }
}
