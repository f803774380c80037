package dev.sluice.trigger.value;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** One component of a GJSON path. */
sealed interface Step {

    /** An object's member, or an array's item if {@code index} is not negative. */
    record Key(String name, int index) implements Step {}

    /** The first member whose name matches and in which the rest of the path finds something. */
    record Wildcard(Pattern names) implements Step {}

    /** {@code #}: an array's length at the end of a path, and otherwise each of its items. */
    record Hash() implements Step {}

    /** {@code #(…)} for the first item that matches, {@code #(…)#} for all. */
    record Query(List<Step> subject, Predicate<JsonNode> test, boolean all) implements Step {}

    /** {@code |}: what follows applies to the whole result so far, not to each of its items. */
    record Pipe() implements Step {}

    /** {@code @name}. */
    enum Modifier implements Step {
        THIS,
        VALID,
        UGLY,
        PRETTY,
        REVERSE,
        FLATTEN,
        KEYS,
        VALUES,
        FROMSTR,
        JOIN
    }
}
