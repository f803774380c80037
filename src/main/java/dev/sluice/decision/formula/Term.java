package dev.sluice.decision.formula;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked part of a formula: what it gives, and how to compute it. */
record Term(ValueType type, Code code) {

    /** Gives a Number (see {@link Arithmetic}), a Boolean, a List of those, or null for nil. */
    interface Code {
        @Nullable
        Object run(Run run);
    }

    static Term constant(ValueType type, @Nullable Object value) {
        return new Term(type, _ -> value);
    }

    /** This term, checked as the operand of an operator or function. */
    Term as(ValueType wanted, Token user) {
        if (!type.fits(wanted)) {
            String hint = wanted == ValueType.INTEGER && type == ValueType.NUMBER
                    ? "; wrap it in int()"
                    : ", not " + type.title;
            throw user.refuse("needs " + wanted.title + hint);
        }
        return this;
    }

    @Nullable
    Object value(Run run) {
        run.step();
        return code.run(run);
    }

    Number number(Run run, Token user) {
        return number(value(run), user);
    }

    static Number number(@Nullable Object value, Token user) {
        if (value instanceof Number number) {
            return number;
        }
        throw wrong(value, ValueType.NUMBER, user);
    }

    boolean truth(Run run, Token user) {
        Object value = value(run);
        if (value instanceof Boolean truth) {
            return truth;
        }
        throw wrong(value, ValueType.BOOLEAN, user);
    }

    List<?> list(Run run, Token user) {
        Object value = value(run);
        if (value instanceof List<?> list) {
            return list;
        }
        throw wrong(value, ValueType.LIST, user);
    }

    private static FormulaException wrong(@Nullable Object value, ValueType wanted, Token user) {
        return user.refuse("needs " + wanted.title + (value == null ? " but got nil; give it a default with ??" : ""));
    }
}
