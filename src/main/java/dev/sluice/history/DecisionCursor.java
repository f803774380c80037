package dev.sluice.history;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The last decision of a page. The next page starts below it, whatever has been added or removed since. */
record DecisionCursor(long millis, long id) {

    private static final Pattern FORM = Pattern.compile("(\\d{1,18})-(\\d{1,18})");

    static DecisionCursor parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("cursor must be the \"next\" value of an earlier page");
        }
        return new DecisionCursor(Long.parseLong(parts.group(1)), Long.parseLong(parts.group(2)));
    }

    String text() {
        return millis + "-" + id;
    }
}
