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

    /** An error stops the resource or one trigger from working; advice does not. */
    public enum Severity {
        ERROR,
        ADVICE
    }
}
