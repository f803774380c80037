package dev.sluice.trigger.value;

import com.google.re2j.Pattern;
import dev.sluice.trigger.Numbers;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** The test in a GJSON query. The document's value settles whether it compares text, numbers or booleans. */
final class Comparison {

    private Comparison() {}

    static Predicate<JsonNode> of(String operator, String operand) {
        if (operator.endsWith("%")) {
            Pattern glob = PathParser.glob(operand);
            return node -> node.isString() && glob.matches(node.asString()) == operator.equals("%");
        }
        IntPredicate accepts = switch (operator) {
            case "!=" -> order -> order != 0;
            case "<" -> order -> order < 0;
            case "<=" -> order -> order <= 0;
            case ">" -> order -> order > 0;
            case ">=" -> order -> order >= 0;
            default -> order -> order == 0;
        };
        Predicate<JsonNode> loosely = switch (operand) {
            case "~*" -> node -> !node.isMissingNode();
            case "~null" -> node -> node.isMissingNode() || node.isNull();
            case "~true" -> node -> looksLike(node, true);
            case "~false" -> node -> node.isMissingNode() || node.isNull() || looksLike(node, false);
            default -> null;
        };
        if (loosely != null) {
            return node -> accepts.test(loosely.test(node) ? 0 : -1);
        }
        BigDecimal number = Numbers.decimal(operand).orElse(BigDecimal.ZERO);
        return node -> {
            if (node.isNumber()) {
                return accepts.test(node.decimalValue().compareTo(number));
            }
            return (node.isString() || node.isBoolean())
                    && accepts.test(node.asString().compareTo(operand));
        };
    }

    private static boolean looksLike(JsonNode node, boolean truth) {
        if (node.isNumber()) {
            return (node.decimalValue().signum() != 0) == truth;
        }
        return (truth ? Set.of("true", "t", "1") : Set.of("false", "f", "0"))
                .contains(node.asString("").toLowerCase(Locale.ROOT));
    }
}
