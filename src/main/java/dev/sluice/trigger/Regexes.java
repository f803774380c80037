package dev.sluice.trigger;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;

/** Regular expressions from manifests, in Go's dialect and matched in linear time. */
public final class Regexes {

    private static final int MAX_LENGTH = 1000;
    private static final int MAX_REPEATS = 10_000;
    private static final Pattern COUNT = Pattern.compile("\\{(?:\\d*,)?(\\d{1,4}),?\\}");

    private Regexes() {}

    /** Throws an IllegalArgumentException whose message completes the name of a parameter. */
    public static Pattern compile(String regex) {
        // A count is compiled by copying, so ((a{1000}){1000}){1000} would take gigabytes.
        long repeats = 1;
        for (var count = COUNT.matcher(regex); repeats <= MAX_REPEATS && count.find(); ) {
            repeats *= Math.max(1, Long.parseLong(count.group(1)));
        }
        if (regex.length() > MAX_LENGTH || (repeats > MAX_REPEATS && regex.contains("){"))) {
            throw new IllegalArgumentException("has a regular expression that is too long or repeats too much");
        }
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("has an invalid regular expression: " + e.getDescription(), e);
        }
    }
}
