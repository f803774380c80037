package dev.sluice.policy;

import org.jspecify.annotations.Nullable;

/**
 * Something to tell a manifest's author.
 *
 * @param code a stable name for this kind of finding, such as {@code averaged-query}
 * @param field the path in the manifest, such as {@code spec.triggers[0].metadata.threshold}
 */
public record Finding(
        Severity severity,
        String code,
        String field,
        String message,
        @Nullable String fix) {

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    /** The field, the problem and the fix, as sentences. */
    public String describe() {
        return (field.isEmpty() ? "" : field + ": ") + sentence(message) + (fix == null ? "" : " " + sentence(fix));
    }

    private static String sentence(String text) {
        String stripped = text.strip();
        return stripped.endsWith(".") || stripped.endsWith("?") ? stripped : stripped + ".";
    }

    /** An error stops the resource or one trigger from working; advice does not. */
    public enum Severity {
        ERROR,
        ADVICE
    }
}
