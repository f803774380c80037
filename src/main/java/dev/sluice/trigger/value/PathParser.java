package dev.sluice.trigger.value;

import com.google.re2j.Pattern;
import dev.sluice.net.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Parses a GJSON path. A failure is an IllegalArgumentException whose message completes "valueLocation …". */
final class PathParser {

    static final int MAX_LENGTH = 1000;
    private static final int MAX_DEPTH = 8;
    private static final Set<String> UNSUPPORTED_MODIFIERS = Set.of("tostr", "group", "dig");
    private static final List<String> OPERATORS = List.of("==", "!=", "<=", ">=", "!%", "=", "<", ">", "%");

    private final String text;
    private int at;

    private PathParser(String text) {
        this.text = text;
    }

    static List<Step> parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("is longer than " + MAX_LENGTH + " characters");
        }
        var parser = new PathParser(text);
        List<Step> steps = parser.path(0, "");
        if (parser.at < text.length()) {
            throw parser.error("expects a dot");
        }
        return steps;
    }

    /** @param stops the characters that end the path, beside the end of the text */
    private List<Step> path(int depth, String stops) {
        List<Step> steps = new ArrayList<>();
        while (true) {
            steps.add(step(depth, stops));
            if (take("|")) {
                steps.add(new Step.Pipe());
            } else if (!take(".")) {
                return List.copyOf(steps);
            }
        }
    }

    private Step step(int depth, String stops) {
        if (take("#(")) {
            return query(depth + 1, ")");
        }
        if (take("#[")) {
            return query(depth + 1, "]");
        }
        int start = at;
        var name = new StringBuilder();
        var pattern = new StringBuilder();
        boolean wild = false;
        for (; at < text.length() && ".|".indexOf(text.charAt(at)) < 0 && stops.indexOf(text.charAt(at)) < 0; at++) {
            boolean escaped = text.charAt(at) == '\\' && at + 1 < text.length();
            char c = text.charAt(escaped ? ++at : at);
            wild |= !escaped && (c == '*' || c == '?');
            name.append(c);
            pattern.append(escaped ? "\\" : "").append(c);
        }
        String written = text.substring(start, at);
        if (written.isBlank()) {
            throw error("has an empty name");
        }
        if ("{[!".indexOf(written.charAt(0)) >= 0) {
            throw error("uses a multipath or a literal, which is not supported,");
        }
        if (written.strip().equals("#")) {
            return new Step.Hash();
        }
        Step modifier = written.startsWith("@") ? modifier(written.substring(1).strip()) : null;
        if (modifier != null) {
            return modifier;
        }
        // In a query, spaces may stand between the path and its operator.
        boolean beforeOperator = at < text.length() && stops.indexOf(text.charAt(at)) >= 0;
        if (wild) {
            return new Step.Wildcard(glob(beforeOperator ? pattern.toString().stripTrailing() : pattern.toString()));
        }
        String key = beforeOperator ? name.toString().stripTrailing() : name.toString();
        return new Step.Key(key, key.matches("\\d{1,9}") ? Integer.parseInt(key) : -1);
    }

    /** Null for any other word, which is an ordinary name such as {@code @timestamp}. */
    private @Nullable Step modifier(String written) {
        String name = written.split(":", 2)[0];
        Step known = Arrays.stream(Step.Modifier.values())
                .filter(modifier -> modifier.name().toLowerCase(Locale.ROOT).equals(name))
                .findFirst()
                .orElse(null);
        if (UNSUPPORTED_MODIFIERS.contains(name) || (known != null && !name.equals(written))) {
            throw error("uses @" + name + (known == null ? "" : " with an argument") + ", which is not supported,");
        }
        return known;
    }

    private Step query(int depth, String close) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("nests queries more than " + MAX_DEPTH + " deep");
        }
        skipSpaces();
        List<Step> subject = OPERATORS.stream().anyMatch(operator -> text.startsWith(operator, at))
                ? List.of()
                : path(depth, "=!<>%" + close);
        skipSpaces();
        Predicate<JsonNode> test = node -> !node.isMissingNode();
        for (String operator : OPERATORS) {
            if (take(operator)) {
                test = Comparison.of(operator, operand(close));
                break;
            }
        }
        skipSpaces();
        if (!take(close)) {
            throw error("expects " + close);
        }
        return new Step.Query(subject, test, take("#"));
    }

    private String operand(String close) {
        skipSpaces();
        int start = at;
        if (!take("\"")) {
            while (at < text.length() && !text.startsWith(close, at)) {
                at++;
            }
            return text.substring(start, at).strip();
        }
        while (at < text.length() && text.charAt(at) != '"') {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        if (!take("\"")) {
            throw error("expects a closing quote");
        }
        try {
            return Json.MAPPER.readTree(text.substring(start, at)).asString();
        } catch (JacksonException _) {
            throw error("has an invalid escape in a string");
        }
    }

    /** {@code *} for any characters and {@code ?} for one, matched in linear time. */
    static Pattern glob(String glob) {
        var regex = new StringBuilder();
        for (int i = 0; i < glob.length(); i++) {
            boolean escaped = glob.charAt(i) == '\\' && i + 1 < glob.length();
            char c = glob.charAt(escaped ? ++i : i);
            regex.append(!escaped && c == '*' ? ".*" : !escaped && c == '?' ? "." : Pattern.quote(String.valueOf(c)));
        }
        return Pattern.compile(regex.toString(), Pattern.DOTALL);
    }

    private boolean take(String expected) {
        boolean found = text.startsWith(expected, at);
        at += found ? expected.length() : 0;
        return found;
    }

    private void skipSpaces() {
        while (text.startsWith(" ", at)) {
            at++;
        }
    }

    private IllegalArgumentException error(String problem) {
        return new IllegalArgumentException(problem + " at character " + (Math.min(at, text.length()) + 1));
    }
}
