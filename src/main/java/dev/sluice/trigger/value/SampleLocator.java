package dev.sluice.trigger.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.sluice.trigger.Regexes;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The first sample that matches a selector such as {@code depth{queue="a"}}, in Prometheus' text format. */
final class SampleLocator implements Locator {

    private static final String QUOTED = "\"(?:\\\\.|[^\"\\\\])*\"|'(?:\\\\.|[^'\\\\])*'";

    /** A name, then optional labels. Both a selector and a line of samples start so. */
    private static final Pattern SERIES =
            Pattern.compile("\\s*([A-Za-z_:][\\w:]*)?\\s*(?:\\{((?:" + QUOTED + "|[^\"'}])*)\\})?\\s*(\\S*).*");

    private static final Pattern LABEL =
            Pattern.compile("^\\s*(\\w+)\\s*(=~|!~|!=|=)\\s*(" + QUOTED + ")\\s*(?:,\\s*|$)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\\"'])");

    private record Label(String name, String operator, String value) {}

    private final String location;

    /** Text that a matching line must contain, which spares parsing the thousands of others. */
    private final List<String> fragments = new ArrayList<>();

    private final List<Predicate<Map<String, String>>> tests = new ArrayList<>();

    SampleLocator(String location) {
        this.location = location;
        Matcher series = SERIES.matcher(location);
        List<Label> labels = location.length() <= PathParser.MAX_LENGTH
                        && series.matches()
                        && series.group(3).isEmpty()
                ? labels(series.group(2))
                : null;
        if (labels == null || (labels.isEmpty() && series.group(1) == null)) {
            throw new IllegalArgumentException("must be a selector such as queue_depth{queue=\"orders\"}, of at most "
                    + PathParser.MAX_LENGTH + " characters");
        }
        if (series.group(1) != null) {
            labels.add(new Label("__name__", "=", series.group(1)));
        }
        for (Label label : labels) {
            if (label.operator().equals("=")
                    && label.value().indexOf('"') < 0
                    && label.value().indexOf('\\') < 0) {
                fragments.add(label.value());
            }
            Predicate<String> matches =
                    label.operator().endsWith("~") ? Regexes.compile(label.value())::matches : label.value()::equals;
            tests.add(found -> matches.test(found.getOrDefault(label.name(), ""))
                    != label.operator().startsWith("!"));
        }
    }

    @Override
    public BigDecimal find(byte[] document) {
        return new BufferedReader(new InputStreamReader(new ByteArrayInputStream(document), UTF_8))
                .lines()
                .filter(line -> fragments.stream().allMatch(line::contains))
                .map(SERIES::matcher)
                .filter(series -> series.matches() && series.group(1) != null && isWanted(series))
                .findFirst()
                .map(series -> Locator.number(series.group(3), location))
                .orElseThrow(() -> Locator.nothingAt(location));
    }

    private boolean isWanted(Matcher series) {
        List<Label> labels = labels(series.group(2));
        if (labels == null) {
            return false;
        }
        Map<String, String> found = new HashMap<>(Map.of("__name__", series.group(1)));
        labels.forEach(label -> found.put(label.name(), label.value()));
        return tests.stream().allMatch(test -> test.test(found));
    }

    /** Null if the text is not a list of labels. */
    private static @Nullable List<Label> labels(@Nullable String text) {
        List<Label> labels = new ArrayList<>();
        for (String rest = text == null ? "" : text; !rest.isBlank(); ) {
            Matcher label = LABEL.matcher(rest);
            if (labels.size() > 200 || !label.lookingAt()) {
                return null;
            }
            String quoted = label.group(3);
            labels.add(new Label(
                    label.group(1),
                    label.group(2),
                    ESCAPE.matcher(quoted.substring(1, quoted.length() - 1)).replaceAll("$1")));
            rest = rest.substring(label.end());
        }
        return labels;
    }
}
