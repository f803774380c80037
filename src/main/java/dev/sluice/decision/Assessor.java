package dev.sluice.decision;

import dev.sluice.decision.FailureCounts.Streak;
import dev.sluice.decision.TriggerOutcome.Health;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says, for one evaluation, what each trigger's reading amounts to, and counts failures. Proposes nothing yet. */
final class Assessor {

    /** Reads may be faster, but at most one failure counts in this many milliseconds. */
    private static final long FAILURE_SPACING = 10_000;

    private static final long MOST_JITTER = 500;

    private final Observation observation;
    private final @Nullable Fallback fallback;
    private final FailureCounts before;
    private final long spacing;
    private final Map<String, Streak> streaks = new HashMap<>();

    Assessor(
            Observation observation,
            @Nullable Duration pollingInterval,
            @Nullable Fallback fallback,
            FailureCounts before) {
        this.observation = observation;
        this.fallback = fallback;
        this.before = before;
        this.spacing =
                pollingInterval == null ? FAILURE_SPACING : Math.min(pollingInterval.toMillis(), FAILURE_SPACING);
    }

    /** The counts to remember, once every trigger has been assessed. */
    FailureCounts counts() {
        boolean inherited = before.inherited() && !observation.fresh();
        return streaks.isEmpty() ? FailureCounts.seed(inherited) : new FailureCounts(Map.copyOf(streaks), inherited);
    }

    /**
     * Assesses any trigger but cpu and memory.
     *
     * @param needsTarget false for a formula's input
     */
    TriggerOutcome assess(TriggerPolicy trigger, boolean needsTarget) {
        return switch (trigger.signal()) {
            case Signal.Measured signal -> measured(trigger, signal, needsTarget);
            case Signal.Scheduled signal -> scheduled(trigger, signal);
            case Signal.Invalid signal -> invalid(trigger.name(), trigger.type(), signal.cause());
            case Signal.Resource _ -> silent(trigger, Health.OK, "has no say here");
        };
    }

    /**
     * Whether this outcome forbids scaling in. A fallback found at a restart does until the threshold is passed again: the
     * earlier process may have been in fallback for another trigger, and still holding for this one.
     */
    boolean blocks(TriggerOutcome outcome) {
        return switch (outcome.health()) {
            case OK, NO_DATA -> false;
            case FAILING, INVALID -> true;
            case FALLBACK -> fallback != null && outcome.failures() <= fallback.failureThreshold();
        };
    }

    private TriggerOutcome measured(TriggerPolicy trigger, Signal.Measured signal, boolean needsTarget) {
        Reading reading = observation.readings().get(trigger.name());
        if (reading instanceof Reading.Failure failure) {
            return failure.kind() == Reading.Failure.Kind.INVALID
                    ? invalid(trigger.name(), trigger.type(), failure.cause())
                    : failed(trigger.name(), trigger.name(), trigger.type(), failure.cause());
        }
        if (reading == null || reading instanceof Reading.Usage) {
            return failed(trigger.name(), trigger.name(), trigger.type(), "it has not been read yet");
        }
        Reading.Value value = reading instanceof Reading.Value read ? read : Reading.of(0);
        BigDecimal stated = value.target() != null ? value.target() : signal.target();
        BigDecimal target = stated != null && needsTarget ? Decimals.tame(stated) : null;
        if (needsTarget && (target == null || target.signum() <= 0)) {
            return invalid(trigger.name(), trigger.type(), "its target must be above 0");
        }
        BigDecimal amount = Decimals.tame(value.amount());
        boolean active =
                value.active() != null ? value.active() : amount.compareTo(Decimals.tame(signal.activation())) > 0;
        boolean noData = reading instanceof Reading.NoData;
        return new TriggerOutcome(
                trigger.name(),
                trigger.type(),
                noData ? Health.NO_DATA : Health.OK,
                amount.max(BigDecimal.ZERO),
                target,
                null,
                active,
                false,
                0,
                noData ? "no data, read as 0" : figure(amount));
    }

    /** A reading in words. Nothing can need fewer than no replicas, so a negative one counts as 0. */
    static String figure(BigDecimal amount) {
        return amount.signum() < 0 ? Plain.number(amount) + ", read as 0" : Plain.number(amount);
    }

    private TriggerOutcome scheduled(TriggerPolicy trigger, Signal.Scheduled signal) {
        Instant now = observation.time();
        boolean open = signal.window().isOpen(now);
        String until = signal.window()
                .nextEdge(now)
                .map(edge -> " until " + Plain.clock(edge, now))
                .orElse("");
        return new TriggerOutcome(
                trigger.name(),
                trigger.type(),
                Health.OK,
                BigDecimal.valueOf(open ? Math.max(signal.replicas(), 0) : 0),
                BigDecimal.ONE,
                null,
                open,
                false,
                0,
                (open ? "the window is open" : "the window is closed") + until);
    }

    /** Counts a failure under the given key, if enough time has passed since the last that counted. */
    TriggerOutcome failed(String key, String name, String type, String cause) {
        long now = observation.time().toEpochMilli();
        Streak streak = before.streaks().get(key);
        if (streak == null) {
            streak = new Streak(0, now, before.inherited());
        }
        // Reads a second apart arrive 0.98 s apart as often as 1.02 s. Counting from the due time keeps the allowance
        // from adding up.
        if (observation.fresh() && now >= streak.due() - Math.min(spacing / 5, MOST_JITTER)) {
            streak = new Streak(streak.count() + 1, Math.max(now, streak.due()) + spacing, streak.inherited());
        }
        streaks.put(key, streak);
        boolean inFallback = fallback != null && (streak.inherited() || streak.count() > fallback.failureThreshold());
        String state = fallback == null || inFallback
                ? "failing"
                : "failure " + streak.count() + ", fallback after more than " + fallback.failureThreshold();
        return new TriggerOutcome(
                name,
                type,
                inFallback ? Health.FALLBACK : Health.FAILING,
                null,
                null,
                null,
                false,
                false,
                streak.count(),
                state + " (" + cause + ")");
    }

    static TriggerOutcome invalid(String name, String type, String cause) {
        return new TriggerOutcome(
                name, type, Health.INVALID, null, null, null, false, false, 0, "invalid (" + cause + ")");
    }

    /** An outcome with no figure and no say. */
    static TriggerOutcome silent(TriggerPolicy trigger, Health health, String text) {
        return new TriggerOutcome(trigger.name(), trigger.type(), health, null, null, null, false, false, 0, text);
    }
}
