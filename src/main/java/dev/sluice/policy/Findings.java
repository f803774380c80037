package dev.sluice.policy;

import dev.sluice.trigger.Nearest;
import dev.sluice.trigger.Numbers;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects the findings about one resource, and narrows its loosely typed fields on the way. */
final class Findings {

    static final Finding NO_SPEC = Code.MISSING_FIELD.at("spec", "the resource has no spec", "Add one");

    private final List<Finding> all = new ArrayList<>();
    private boolean refused;

    /** Adds advice, or an error that refuses the whole resource. */
    void add(Code code, String field, String message, @Nullable String fix) {
        Finding finding = code.at(field, message, fix);
        all.add(finding);
        refused |= finding.isError();
    }

    /** Adds a finding about one trigger. Even an error leaves the other triggers working. */
    void addForTrigger(Finding finding) {
        all.add(finding);
    }

    List<Finding> list() {
        return List.copyOf(all);
    }

    <P> Compiled<P> compiled(P policy) {
        return new Compiled<>(refused ? null : policy, list());
    }

    /** Null when the field is unset or, with an error, out of range. */
    @Nullable
    Integer whole(String field, @Nullable Long value, int min, int max) {
        if (value != null && (value < min || value > max)) {
            add(Code.INVALID_VALUE, field, outOfRange(value, min, max), null);
            return null;
        }
        return value == null ? null : value.intValue();
    }

    @Nullable
    Integer whole(String field, @Nullable Long value, int min) {
        return whole(field, value, min, Integer.MAX_VALUE);
    }

    @Nullable
    Duration seconds(String field, @Nullable Long value, int min, int max) {
        Integer seconds = whole(field, value, min, max);
        return seconds == null ? null : Duration.ofSeconds(seconds);
    }

    @Nullable
    Duration seconds(String field, @Nullable Long value, int min) {
        return seconds(field, value, min, Integer.MAX_VALUE);
    }

    /** Null when the field is unset or, with an error, none of the choices. */
    <T> @Nullable T choice(String field, @Nullable String value, Map<String, T> choices) {
        if (value == null || value.isEmpty()) {
            return null;
        }
        T choice = choices.get(value);
        if (choice == null) {
            add(Code.INVALID_VALUE, field, notOneOf(new TreeSet<>(choices.keySet())), null);
        }
        return choice;
    }

    /** Null unless the text is a number of a sensible size. */
    static @Nullable BigDecimal decimal(@Nullable String text) {
        return text == null ? null : Numbers.decimal(text).orElse(null);
    }

    static boolean isSet(@Nullable String value) {
        return value != null && !value.isBlank();
    }

    static String outOfRange(long value, long min, long max) {
        return value < min
                ? value + " is below the least value, " + min
                : value + " is above the greatest value, " + max;
    }

    static String notOneOf(Collection<String> choices) {
        return "the value must be one of "
                + choices.stream().filter(choice -> !choice.isEmpty()).collect(Collectors.joining(", "));
    }

    /** The fix for a name that is none of the known ones. */
    static String respell(String name, Collection<String> known) {
        return Nearest.to(name, known)
                .map(nearest -> "Did you mean " + nearest + "?")
                .orElseGet(() -> "Check its spelling and indentation. Known here: " + String.join(", ", known));
    }
}
