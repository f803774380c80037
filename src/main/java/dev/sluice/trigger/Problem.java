package dev.sluice.trigger;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Something wrong with a trigger, or advice about it.
 *
 * @param code a stable name for this kind of problem, such as {@code unknown-key}
 * @param field the path within the trigger, such as {@code type} or {@code metadata.threshold}
 * @param message stands by itself: it names the parameter
 */
public record Problem(
        Kind kind,
        String code,
        String field,
        String message,
        @Nullable String fix) {

    /** What follows from a problem. */
    public enum Kind {
        /** The manifest is wrong. */
        INVALID,
        /** A credential is missing. The trigger has a signal, and its reads fail and may enter fallback. */
        CREDENTIAL,
        ADVICE
    }

    public boolean isError() {
        return kind != Kind.ADVICE;
    }

    /** The errors among the problems, in one line. */
    static String summary(List<Problem> problems) {
        return problems.stream()
                .filter(Problem::isError)
                .map(problem -> problem.fix == null ? problem.message : problem.message + " (" + problem.fix + ")")
                .collect(Collectors.joining("; "));
    }
}
