package dev.sluice.trigger.prometheus;

import com.google.re2j.Pattern;
import dev.sluice.decision.MetricType;
import dev.sluice.trigger.Checks;

/** Spots a query whose result does not grow with the total load, so that dividing it among the replicas is a mistake. */
final class AveragedQuery {

    /** Advice is not worth a long search. */
    private static final int MAX_LENGTH = 4096;

    private static final Pattern NOISE = Pattern.compile(
            "\"(\\\\.|[^\"\\\\])*\"|'(\\\\.|[^'\\\\])*'|`[^`]*`|#[^\\n]*|\\b(by|without|on|ignoring)\\s*\\([^)]*\\)");
    private static final Pattern BRACKETS = Pattern.compile("\\{[^}]*\\}|\\[[^\\]]*\\]");

    /** Calls that round or bound a value without changing what it measures. */
    private static final Pattern WRAPPER =
            Pattern.compile("\\b(round|ceil|floor|abs|scalar|clamp|clamp_min|clamp_max)\\s*\\(");

    private static final Pattern AVERAGE = Pattern.compile("\\b(avg|quantile|histogram_quantile|histogram_avg)\\s*\\(");
    private static final Pattern RATIO = Pattern.compile("[\\w)]\\s*/[\\s(]*[A-Za-z_]");
    private static final Pattern PRODUCT = Pattern.compile("\\)\\s*\\*[\\s(]*[A-Za-z_]");

    private AveragedQuery() {}

    static void advise(String query, Checks checks) {
        MetricType type = checks.metricType();
        if (!checks.bound()
                && !checks.hasFormula()
                && (type == null || type == MetricType.AVERAGE_VALUE)
                && query.length() <= MAX_LENGTH
                && isAveraged(query)) {
            checks.advise(
                    "averaged-query",
                    "query",
                    "the query is already an average or a ratio, and AverageValue divides it by the replicas again: 93 over 2 replicas counts as 46.5",
                    "set metricType: Value on the trigger");
        }
    }

    static boolean isAveraged(String query) {
        String outline = outline(WRAPPER.matcher(
                        BRACKETS.matcher(NOISE.matcher(query).replaceAll(" ")).replaceAll(" "))
                .replaceAll("("));
        // An average times a count is a total again.
        return (AVERAGE.matcher(outline).find() || RATIO.matcher(outline).find())
                && !PRODUCT.matcher(outline).find();
    }

    /** The query without the arguments of its calls: {@code sum(a / b) * 100} becomes {@code sum() * 100}. */
    private static String outline(String query) {
        var outline = new StringBuilder();
        int depth = 0;
        char previous = ' ';
        for (int i = 0; i < query.length(); i++) {
            char c = query.charAt(i);
            if (depth == 0) {
                outline.append(c);
                depth = c == '(' && Character.isLetterOrDigit(previous) ? 1 : 0;
            } else if (c == '(') {
                depth++;
            } else if (c == ')' && --depth == 0) {
                outline.append(c);
            }
            previous = Character.isWhitespace(c) ? previous : c;
        }
        return outline.toString();
    }
}
