package dev.sluice.decision.formula;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The built-in functions. */
final class Functions {

    /** Those whose second argument is computed for each item of the first, with # standing for the item. */
    static final Set<String> OVER_ITEMS = Set.of("count", "sum", "all", "any", "none", "one", "filter", "map");

    private static final String KNOWN =
            "abs, all, any, ceil, count, filter, float, floor, int, len, map, max, mean, median, min, none, one, round and sum";

    private final Token name;
    private final List<Term> arguments;
    private final int itemSlot;

    Functions(Token name, List<Term> arguments, int itemSlot) {
        this.name = name;
        this.arguments = arguments;
        this.itemSlot = itemSlot;
    }

    Term call() {
        return switch (name.text()) {
            case "abs" -> ofNumber(only(ValueType.NUMBER).type(), (value, _) -> Arithmetic.abs(value));
            case "float" -> ofNumber(ValueType.NUMBER, (value, _) -> value);
            case "int" -> rounded(ValueType.INTEGER, RoundingMode.DOWN);
            case "ceil" -> rounded(ValueType.NUMBER, RoundingMode.CEILING);
            case "floor" -> rounded(ValueType.NUMBER, RoundingMode.FLOOR);
            case "round" -> rounded(ValueType.NUMBER, RoundingMode.HALF_UP);
            case "min" -> ofNumbers((values, run) -> sorted(values, run).getFirst());
            case "max" -> ofNumbers((values, run) -> sorted(values, run).getLast());
            case "mean" -> ofNumbers(Functions::mean);
            case "median" ->
                ofNumbers((values, run) ->
                        mean(sorted(values, run).subList((values.size() - 1) / 2, values.size() / 2 + 1), run));
            case "len" -> length(only(ValueType.LIST));
            case "sum" ->
                ofItems(
                        ValueType.ANY,
                        ValueType.NUMBER,
                        (_, results) -> sum(results.stream()
                                .map(result -> Term.number(result, name))
                                .toList()));
            case "map" -> ofItems(ValueType.LIST, ValueType.ANY, (_, results) -> results);
            case "filter" -> ofItems(ValueType.LIST, ValueType.BOOLEAN, this::matching);
            case "all" ->
                ofItems(
                        ValueType.BOOLEAN,
                        ValueType.BOOLEAN,
                        (items, results) -> matching(items, results).size() == items.size());
            case "count" -> ofMatches(ValueType.INTEGER, BigDecimal::valueOf);
            case "any" -> ofMatches(ValueType.BOOLEAN, matches -> matches > 0);
            case "none" -> ofMatches(ValueType.BOOLEAN, matches -> matches == 0);
            case "one" -> ofMatches(ValueType.BOOLEAN, matches -> matches == 1);
            default -> throw name.refuse("is not a function that Sluice has; it has " + KNOWN);
        };
    }

    private Term only(ValueType type) {
        if (arguments.size() != 1) {
            throw name.refuse("takes one argument");
        }
        return arguments.getFirst().as(type, name);
    }

    private Term length(Term list) {
        return new Term(
                ValueType.INTEGER,
                run -> BigDecimal.valueOf(list.list(run, name).size()));
    }

    private Term rounded(ValueType type, RoundingMode mode) {
        return ofNumber(type, (value, run) -> Arithmetic.whole(value, mode, run));
    }

    private Term ofNumber(ValueType type, BiFunction<Number, Run, Number> function) {
        Term argument = only(ValueType.NUMBER);
        return new Term(type, run -> function.apply(argument.number(run, name), run));
    }

    /** A function of any mix of numbers and lists of numbers. It gives 0 for an empty list. */
    private Term ofNumbers(BiFunction<List<Number>, Run, Number> function) {
        if (arguments.isEmpty() || arguments.stream().anyMatch(argument -> argument.type() == ValueType.BOOLEAN)) {
            throw name.refuse("takes numbers, or a list of them");
        }
        return new Term(ValueType.ANY, run -> {
            List<Number> values = new ArrayList<>();
            for (Term argument : arguments) {
                Object value = argument.value(run);
                if (value instanceof List<?> items) {
                    for (Object item : items) {
                        run.step();
                        values.add(Term.number(item, name));
                    }
                } else {
                    values.add(Term.number(value, name));
                }
            }
            if (values.stream().anyMatch(value -> value instanceof Double special && special.isNaN())) {
                return Double.NaN;
            }
            return values.isEmpty() ? BigDecimal.ZERO : function.apply(values, run);
        });
    }

    private Term ofMatches(ValueType type, IntFunction<Object> function) {
        return ofItems(
                type,
                ValueType.BOOLEAN,
                (items, results) -> function.apply(matching(items, results).size()));
    }

    /** A function of a list's items and of what the second argument, if there is one, gives for each. */
    private Term ofItems(ValueType type, ValueType each, BiFunction<List<?>, List<?>, Object> function) {
        if (arguments.isEmpty() || arguments.size() > 2) {
            throw name.refuse("takes a list and an expression, as in count([a, b], # > 1)");
        }
        Term list = arguments.getFirst().as(ValueType.LIST, name);
        Term body = arguments.size() == 2
                ? arguments.getLast().as(each, name)
                : new Term(each, run -> run.locals[itemSlot]);
        return new Term(type, run -> {
            List<?> items = list.list(run, name);
            List<@Nullable Object> results = new ArrayList<>(items.size());
            for (Object item : items) {
                run.locals[itemSlot] = item;
                results.add(body.value(run));
            }
            return function.apply(items, results);
        });
    }

    private List<?> matching(List<?> items, List<?> results) {
        List<@Nullable Object> matches = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            if (!(results.get(i) instanceof Boolean match)) {
                throw name.refuse("needs true or false for each item");
            }
            if (match) {
                matches.add(items.get(i));
            }
        }
        return matches;
    }

    private static List<Number> sorted(List<Number> values, Run run) {
        Comparator<Number> ascending = (a, b) -> (int) Math.signum(Arithmetic.compare(a, b, run));
        values.sort(ascending);
        return values;
    }

    private static Number sum(List<Number> values) {
        return values.stream().reduce(BigDecimal.ZERO, Arithmetic::add);
    }

    private static Number mean(List<Number> values, Run run) {
        return Arithmetic.divide(sum(values), BigDecimal.valueOf(values.size()), run);
    }
}
