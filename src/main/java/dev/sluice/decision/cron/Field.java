package dev.sluice.decision.cron;

import java.util.List;
import java.util.Locale;

/** One of a schedule's five fields. Its values are held as a mask with bit n set for value n. */
enum Field {
    MINUTE("minute", 0, 59, ""),
    HOUR("hour", 0, 23, ""),
    DAY("day of the month", 1, 31, ""),
    MONTH("month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"),
    WEEKDAY("weekday", 0, 6, "sun mon tue wed thu fri sat");

    /** Set in a mask that was written with a bare * or ?, which changes how the two day fields combine. */
    static final long WILDCARD = 1L << 63;

    /** The second spelling of Sunday. */
    static final int SEVEN = 7;

    private final String title;
    private final int min;
    private final int max;
    private final String names;

    Field(String title, int min, int max, String names) {
        this.title = title;
        this.min = min;
        this.max = max;
        this.names = names;
    }

    long parse(String text) {
        long mask = 0;
        for (String part : text.split(",", -1)) {
            // KEDA passes over a stray comma.
            mask |= part.isEmpty() ? 0 : range(part);
        }
        if (mask == 0) {
            throw refuse(text, "names no value");
        }
        return mask;
    }

    boolean isFull(long mask) {
        long all = (2L << max) - (1L << min);
        return (mask & all) == all;
    }

    private long range(String part) {
        int slash = part.indexOf('/');
        String span = slash < 0 ? part : part.substring(0, slash);
        int step = slash < 0 ? 1 : number(part.substring(slash + 1));
        if (step < 1) {
            throw refuse(part, "needs a step of 1 or more after the /");
        }
        boolean all = span.equals("*") || span.equals("?");
        int dash = span.indexOf('-');
        int first = all ? min : value(dash < 0 ? span : span.substring(0, dash), part);
        int last;
        if (dash >= 0) {
            last = value(span.substring(dash + 1), part);
        } else {
            last = all || slash >= 0 ? Math.max(first, max) : first;
        }
        if (first > last) {
            throw refuse(part, "runs backwards; write it as two ranges, " + first + "-" + max + "," + min + "-" + last);
        }
        long mask = all && step == 1 ? WILDCARD : 0;
        for (int value = first; value <= last; value += step) {
            mask |= 1L << value;
        }
        return mask;
    }

    private int value(String text, String part) {
        List<String> words = names.isEmpty() ? List.of() : List.of(names.split(" "));
        int named = words.indexOf(text.toLowerCase(Locale.ROOT));
        int value = named >= 0 ? min + named : number(text);
        int highest = this == WEEKDAY ? SEVEN : max;
        if (value < min || value > highest) {
            String byName = names.isEmpty() ? "" : " or " + words.getFirst() + " to " + words.getLast();
            throw refuse(part, "must be " + min + " to " + highest + byName + ", alone or in a list, range or step");
        }
        return value;
    }

    private static int number(String text) {
        boolean digits = !text.isEmpty() && text.length() <= 6 && text.chars().allMatch(c -> c >= '0' && c <= '9');
        return digits ? Integer.parseInt(text) : -1;
    }

    private IllegalArgumentException refuse(String text, String problem) {
        return new IllegalArgumentException("the " + title + " \"" + text + "\" " + problem);
    }
}
