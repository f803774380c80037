package dev.sluice.policy;

import dev.sluice.policy.Finding.Severity;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of finding that do not come from a trigger's own parameters. Codes are published, so they never change. */
public enum Code {
    SYNTAX(Severity.ERROR),
    TOO_LARGE(Severity.ERROR),
    UNKNOWN_KIND(Severity.ERROR),
    UNKNOWN_FIELD(Severity.ERROR),
    MISSING_FIELD(Severity.ERROR),
    WRONG_TYPE(Severity.ERROR),
    INVALID_VALUE(Severity.ERROR),
    CONFLICTING_FIELDS(Severity.ERROR),
    INVALID_FORMULA(Severity.ERROR),
    INVALID_ANNOTATION(Severity.ERROR),
    UNSUPPORTED(Severity.ERROR),
    SECOND_WRITER(Severity.ERROR),
    BROKEN_AUTHENTICATION(Severity.ERROR),
    UNKNOWN_KEY(Severity.ADVICE),
    REPEATED_KEY(Severity.ADVICE),
    OLD_SPELLING(Severity.ADVICE),
    INLINE_SECRET(Severity.ADVICE),
    NO_EFFECT(Severity.ADVICE),
    UNCLEAR_VALUE(Severity.ADVICE),
    STRATEGY_MISMATCH(Severity.ADVICE),
    CRON_NEVER_OPENS(Severity.ADVICE),
    CRON_DIFFERS(Severity.ADVICE);

    private final Severity severity;
    private final String text = name().toLowerCase(Locale.ROOT).replace('_', '-');

    Code(Severity severity) {
        this.severity = severity;
    }

    public String text() {
        return text;
    }

    public Finding at(String field, String message, @Nullable String fix) {
        return new Finding(severity, text, field, message, fix);
    }
}
