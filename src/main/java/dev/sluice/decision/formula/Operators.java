package dev.sluice.decision.formula;

import java.util.List;
import java.util.Objects;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;

/** How tightly each operator binds, what it accepts and what it does. */
final class Operators {

    static final int NONE = -1;
    static final int COMPARISON = 3;
    static final int NOT = 5;
    static final int SIGN = 7;
    static final int POWER = 8;

    private interface Calculation {
        Number apply(Number left, Number right, Run run);
    }

    private Operators() {}

    static int precedence(Token operator) {
        return switch (operator.text()) {
            case "||", "or" -> 1;
            case "&&", "and" -> 2;
            case "==", "!=", "<", "<=", ">", ">=", "in" -> COMPARISON;
            case "+", "-" -> 4;
            case "*", "/", "%" -> 6;
            case "**", "^" -> POWER;
            case "??" -> 9;
            default -> NONE;
        };
    }

    static boolean orders(Token operator) {
        return operator.text().startsWith("<") || operator.text().startsWith(">");
    }

    static Term unary(Token operator, Term operand) {
        if (operator.is("!") || operator.is("not")) {
            operand.as(ValueType.BOOLEAN, operator);
            return new Term(ValueType.BOOLEAN, run -> !operand.truth(run, operator));
        }
        operand.as(ValueType.NUMBER, operator);
        return operator.is("+")
                ? operand
                : new Term(operand.type(), run -> Arithmetic.negate(operand.number(run, operator)));
    }

    static Term binary(Token operator, Term left, Term right) {
        ValueType either = left.type().or(right.type());
        return switch (operator.text()) {
            case "||", "or" -> logic(operator, left, right, true);
            case "&&", "and" -> logic(operator, left, right, false);
            case "==" -> new Term(ValueType.BOOLEAN, run -> equal(left.value(run), right.value(run), operator, run));
            case "!=" -> new Term(ValueType.BOOLEAN, run -> !equal(left.value(run), right.value(run), operator, run));
            case "<" -> order(operator, left, right, sign -> sign < 0);
            case "<=" -> order(operator, left, right, sign -> sign <= 0);
            case ">" -> order(operator, left, right, sign -> sign > 0);
            case ">=" -> order(operator, left, right, sign -> sign >= 0);
            case "in" -> membership(operator, left, right.as(ValueType.LIST, operator));
            case "+" -> calculation(either, operator, left, right, (a, b, _) -> Arithmetic.add(a, b));
            case "-" ->
                calculation(either, operator, left, right, (a, b, _) -> Arithmetic.add(a, Arithmetic.negate(b)));
            case "*" -> calculation(either, operator, left, right, (a, b, _) -> Arithmetic.multiply(a, b));
            case "/" -> calculation(ValueType.NUMBER, operator, left, right, Arithmetic::divide);
            case "%" ->
                calculation(
                        ValueType.INTEGER,
                        operator,
                        left.as(ValueType.INTEGER, operator),
                        right.as(ValueType.INTEGER, operator),
                        (a, b, _) -> Arithmetic.remainder(a, b));
            case "**", "^" -> calculation(ValueType.NUMBER, operator, left, right, Arithmetic::power);
            case "??" ->
                new Term(either, run -> {
                    Object value = left.value(run);
                    return value != null ? value : right.value(run);
                });
            default -> throw operator.unexpected();
        };
    }

    static Term choice(Token operator, Term condition, Term yes, Term no) {
        condition.as(ValueType.BOOLEAN, operator);
        return new Term(yes.type().or(no.type()), run -> (condition.truth(run, operator) ? yes : no).value(run));
    }

    /** The right side is computed only if the left is not the value that settles the matter. */
    static Term logic(Token operator, Term left, Term right, boolean settles) {
        left.as(ValueType.BOOLEAN, operator);
        right.as(ValueType.BOOLEAN, operator);
        return new Term(
                ValueType.BOOLEAN, run -> left.truth(run, operator) == settles ? settles : right.truth(run, operator));
    }

    private static Term order(Token operator, Term left, Term right, DoublePredicate holds) {
        left.as(ValueType.NUMBER, operator);
        right.as(ValueType.NUMBER, operator);
        return new Term(
                ValueType.BOOLEAN,
                run -> holds.test(Arithmetic.compare(left.number(run, operator), right.number(run, operator), run)));
    }

    private static Term membership(Token operator, Term item, Term list) {
        return new Term(ValueType.BOOLEAN, run -> {
            Object sought = item.value(run);
            for (Object candidate : list.list(run, operator)) {
                run.step();
                if (equal(sought, candidate, operator, run)) {
                    return true;
                }
            }
            return false;
        });
    }

    private static Term calculation(ValueType type, Token operator, Term left, Term right, Calculation calculation) {
        left.as(ValueType.NUMBER, operator);
        right.as(ValueType.NUMBER, operator);
        return new Term(type, run -> calculation.apply(left.number(run, operator), right.number(run, operator), run));
    }

    private static boolean equal(@Nullable Object left, @Nullable Object right, Token operator, Run run) {
        if (left instanceof List || right instanceof List) {
            throw operator.refuse("cannot compare lists");
        }
        return (left instanceof Number a && right instanceof Number b)
                ? Arithmetic.compare(a, b, run) == 0
                : Objects.equals(left, right);
    }
}
