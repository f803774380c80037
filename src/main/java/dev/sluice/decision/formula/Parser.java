package dev.sluice.decision.formula;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns tokens into a checked term, by precedence climbing. */
final class Parser {

    private final String text;
    private final List<Token> tokens;
    private final Collection<String> names;
    private final Set<String> inputs = new LinkedHashSet<>();
    private final Deque<Map.Entry<String, Term>> scope = new ArrayDeque<>();
    private int at;
    private int depth;
    private int slots;

    Parser(String text, Collection<String> names) {
        this.text = text;
        this.tokens = Token.split(text);
        this.names = names;
    }

    Expression parse() {
        Term term = expression();
        if (peek().kind() != Token.Kind.END) {
            throw peek().unexpected();
        }
        return new Expression(term, inputs, slots);
    }

    private Term expression() {
        if (accept("let")) {
            return nested(this::let);
        }
        Term term = binary(0);
        Token operator = peek();
        if (!accept("?")) {
            return term;
        }
        Term yes = nested(this::expression);
        expect(":");
        return Operators.choice(operator, term, yes, nested(this::expression));
    }

    private Term let() {
        Token name = take();
        if (name.kind() != Token.Kind.NAME) {
            throw name.unexpected();
        }
        expect("=");
        Term value = expression();
        expect(";");
        int slot = slots++;
        Term body = with(name.text(), value.type(), slot, this::expression);
        return new Term(body.type(), run -> {
            run.locals[slot] = value.value(run);
            return body.value(run);
        });
    }

    private Term binary(int tightness) {
        Term left = unary();
        boolean afterDefault = false;
        while (Operators.precedence(peek()) >= tightness) {
            Token operator = take();
            if (afterDefault && !operator.is("??")) {
                throw operator.refuse("cannot follow ?? without parentheses, as in (a ?? 0) + 1");
            }
            afterDefault = operator.is("??");
            int precedence = Operators.precedence(operator);
            Term right = precedence == Operators.POWER ? nested(() -> binary(precedence)) : binary(precedence + 1);
            left = Operators.binary(operator, left, right);
            // 1 < a < 5 means 1 < a && a < 5.
            while (Operators.orders(operator) && Operators.orders(peek())) {
                Token next = take();
                Term further = binary(precedence + 1);
                left = Operators.logic(next, left, Operators.binary(next, right, further), false);
                right = further;
            }
        }
        return left;
    }

    private Term unary() {
        Token operator = peek();
        if (accept("-") || accept("+")) {
            return Operators.unary(operator, nested(() -> binary(Operators.SIGN)));
        }
        if (accept("!") || accept("not")) {
            return Operators.unary(operator, nested(() -> binary(Operators.NOT)));
        }
        return primary(take());
    }

    private Term primary(Token token) {
        if (token.kind() == Token.Kind.NUMBER) {
            return number(token);
        }
        return switch (token.text()) {
            case "(" -> enclosed(")");
            case "[" -> list();
            case "true", "false" -> Term.constant(ValueType.BOOLEAN, token.is("true"));
            case "nil" -> Term.constant(ValueType.ANY, null);
            case "if" -> nested(() -> conditional(token));
            case "#" -> variable(token);
            default -> {
                if (token.kind() != Token.Kind.NAME) {
                    throw token.unexpected();
                }
                yield accept("(") ? nested(() -> call(token)) : variable(token);
            }
        };
    }

    private static Term number(Token token) {
        String digits = token.text().replace("_", "");
        try {
            if (Arithmetic.ranged(new BigDecimal(digits)) instanceof BigDecimal value) {
                return Term.constant(
                        digits.chars().allMatch(Character::isDigit) ? ValueType.INTEGER : ValueType.NUMBER, value);
            }
        } catch (NumberFormatException _) {
            // The exponent does not fit an int, which is out of range too.
        }
        throw token.refuse("is out of range");
    }

    private Term conditional(Token keyword) {
        Term condition = expression();
        expect("{");
        Term yes = enclosed("}");
        expect("else");
        if (peek().is("if")) {
            return Operators.choice(keyword, condition, yes, primary(take()));
        }
        expect("{");
        return Operators.choice(keyword, condition, yes, enclosed("}"));
    }

    private Term list() {
        List<Term> items = new ArrayList<>();
        separated("]", () -> items.add(nested(this::expression)));
        return new Term(ValueType.LIST, run -> {
            List<@Nullable Object> values = new ArrayList<>(items.size());
            items.forEach(item -> values.add(item.value(run)));
            return values;
        });
    }

    private Term call(Token name) {
        boolean overItems = Functions.OVER_ITEMS.contains(name.text());
        int slot = overItems ? slots++ : 0;
        List<Term> arguments = new ArrayList<>();
        separated(
                ")",
                () -> arguments.add(
                        overItems && arguments.size() == 1
                                ? with("#", ValueType.ANY, slot, () -> accept("{") ? enclosed("}") : expression())
                                : expression()));
        return new Functions(name, arguments, slot).call();
    }

    private Term variable(Token token) {
        String name = token.text();
        for (Map.Entry<String, Term> local : scope) {
            if (local.getKey().equals(name)) {
                return local.getValue();
            }
        }
        if (names.contains(name)) {
            inputs.add(name);
            return new Term(ValueType.NUMBER, run -> run.inputs.get(name));
        }
        for (String known : names) {
            if (known.startsWith(name + "-") && text.startsWith(known, token.position() - 1)) {
                throw token.refuse("is not a trigger: the hyphen in \"" + known + "\" reads as a minus, so rename it "
                        + known.replace('-', '_'));
            }
        }
        throw token.refuse(
                names.isEmpty()
                        ? "is not a trigger; give each trigger that the formula uses a name"
                        : "is not a trigger; the formula can use " + String.join(", ", names));
    }

    private Term with(String name, ValueType type, int slot, Supplier<Term> body) {
        scope.push(Map.entry(name, new Term(type, run -> run.locals[slot])));
        Term term = body.get();
        scope.pop();
        return term;
    }

    private Term enclosed(String closing) {
        Term term = nested(this::expression);
        expect(closing);
        return term;
    }

    private void separated(String closing, Runnable item) {
        while (!accept(closing)) {
            item.run();
            if (!peek().is(closing)) {
                expect(",");
            }
        }
    }

    private Term nested(Supplier<Term> part) {
        if (++depth > Expression.MAX_DEPTH) {
            throw new FormulaException("the formula is nested more than " + Expression.MAX_DEPTH + " deep");
        }
        Term term = part.get();
        depth--;
        return term;
    }

    private Token peek() {
        return tokens.get(at);
    }

    private Token take() {
        if (peek().kind() == Token.Kind.END) {
            throw peek().unexpected();
        }
        return tokens.get(at++);
    }

    private boolean accept(String word) {
        boolean found = peek().is(word);
        at += found ? 1 : 0;
        return found;
    }

    private void expect(String word) {
        if (!accept(word)) {
            throw peek().kind() == Token.Kind.END
                    ? new FormulaException("the formula ends where \"" + word + "\" is expected")
                    : peek().refuse("stands where \"" + word + "\" is expected");
        }
    }
}
