package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Reason;
import dev.sluice.decision.TriggerOutcome;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * The numbers that stand for constants in stored formats. A number is never changed or reused. The switches are
 * exhaustive, so a new constant does not compile until it has one.
 */
final class Codes {

    static final IntFunction<Reason> REASONS = decoder(Reason.values(), Codes::of);
    static final IntFunction<Decision.Activity> ACTIVITIES = decoder(Decision.Activity.values(), Codes::of);
    static final IntFunction<TriggerOutcome.Health> HEALTHS = decoder(TriggerOutcome.Health.values(), Codes::of);
    static final IntFunction<Reading.Failure.Kind> FAILURES = decoder(Reading.Failure.Kind.values(), Codes::of);

    private Codes() {}

    static int of(Reason reason) {
        return switch (reason) {
            case WOKE -> 0;
            case SCALED_OUT -> 1;
            case SCALED_IN -> 2;
            case DEACTIVATED -> 3;
            case STEADY -> 4;
            case INACTIVE -> 5;
            case WITHIN_TOLERANCE -> 6;
            case SETTLING -> 7;
            case STABILIZING -> 8;
            case RATE_LIMITED -> 9;
            case COOLING_DOWN -> 10;
            case AT_MIN -> 11;
            case AT_MAX -> 12;
            case TRIGGER_FAILING -> 13;
            case FALLBACK -> 14;
            case PAUSED -> 15;
            case JOBS_CREATED -> 16;
            case JOBS_WITHDRAWN -> 17;
            case JOBS_REPLACED -> 18;
            case INVALID -> 19;
            case TARGET_UNAVAILABLE -> 20;
            case CONFLICT -> 21;
            case WRITE_FAILED -> 22;
        };
    }

    static int of(Decision.Activity activity) {
        return switch (activity) {
            case ACTIVE -> 0;
            case COOLING_DOWN -> 1;
            case INACTIVE -> 2;
            case UNKNOWN -> 3;
        };
    }

    static int of(TriggerOutcome.Health health) {
        return switch (health) {
            case OK -> 0;
            case NO_DATA -> 1;
            case FAILING -> 2;
            case FALLBACK -> 3;
            case INVALID -> 4;
        };
    }

    static int of(Reading.Failure.Kind kind) {
        return switch (kind) {
            case SOURCE -> 0;
            case THROTTLED -> 1;
            case CREDENTIAL -> 2;
            case INVALID -> 3;
        };
    }

    private static <T> IntFunction<T> decoder(T[] constants, ToIntFunction<T> code) {
        Map<Integer, T> byCode = Arrays.stream(constants).collect(Collectors.toMap(code::applyAsInt, it -> it));
        return number -> {
            T constant = byCode.get(number);
            if (constant == null) {
                throw new HistoryUnavailableException("a record was written by a later version of Sluice", null);
            }
            return constant;
        };
    }
}
