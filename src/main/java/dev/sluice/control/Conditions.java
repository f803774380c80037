package dev.sluice.control;

import dev.sluice.decision.Decision;
import dev.sluice.decision.Fallback;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TriggerOutcome;
import dev.sluice.resource.Condition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A decision as status conditions, with KEDA's types and reasons. The Scaling condition is Sluice's own. */
final class Conditions {

    static final String READY = "Ready";
    static final String ACTIVE = "Active";
    static final String FALLBACK = "Fallback";
    static final String SCALING = "Scaling";
    static final String NOT_ACTIVE = "ScalerNotActive";

    private static final String TRUE = "True";
    private static final String FALSE = "False";
    private static final String UNKNOWN = "Unknown";

    static final Condition ACTIVITY_UNKNOWN =
            new Condition(ACTIVE, UNKNOWN, "UnknownState", "No trigger has a current reading.");
    static final Condition NO_FALLBACK =
            new Condition(FALLBACK, FALSE, "NoFallbackFound", "No trigger is in fallback.");
    static final Condition IN_FALLBACK =
            new Condition(FALLBACK, TRUE, "FallbackExists", "The fallback count stands in for a failing trigger.");
    private static final Condition IS_ACTIVE = new Condition(ACTIVE, TRUE, "ScalerActive", "There is work.");
    private static final Condition COOLING_DOWN =
            new Condition(ACTIVE, FALSE, "ScalerCooldown", "There is no work, and the cooldown is running.");
    private static final Condition INACTIVE = new Condition(ACTIVE, FALSE, NOT_ACTIVE, "There is no work.");

    private Conditions() {}

    /** Whether something other than the triggers and the policy keeps the resource from being scaled. */
    static boolean blocked(Decision decision) {
        return switch (decision.reason()) {
            case INVALID, TARGET_UNAVAILABLE, CONFLICT, WRITE_FAILED -> true;
            default -> false;
        };
    }

    static Condition ready(ResourceId.Kind kind, Decision decision, @Nullable Fallback fallback) {
        boolean object = kind == ResourceId.Kind.SCALED_OBJECT;
        if (blocked(decision)) {
            // What follows the first line of a failed write is readings, which would rewrite the status at every poll.
            return new Condition(
                    READY,
                    FALSE,
                    object ? "ScaledObjectCheckFailed" : "ScaledJobCheckFailed",
                    Reporter.cause(decision));
        }
        boolean active = decision.activity() == Decision.Activity.ACTIVE;
        // As in KEDA, a failure that fallback will cover leaves an inactive resource Ready.
        boolean covered = !active && fallback != null && fallback.count() != 0;
        List<String> failures = new ArrayList<>(0);
        for (TriggerOutcome trigger : decision.triggers()) {
            if (trigger.health() == TriggerOutcome.Health.INVALID
                    || (trigger.health() == TriggerOutcome.Health.FAILING && !covered)) {
                failures.add(trigger.sentence());
            }
        }
        if (failures.isEmpty()) {
            return new Condition(
                    READY, TRUE, object ? "ScaledObjectReady" : "ScaledJobReady", "The manifest is valid.");
        }
        return new Condition(
                READY,
                active ? UNKNOWN : FALSE,
                active ? "PartialTriggerError" : "TriggerError",
                String.join(" ", failures));
    }

    /** While the resource is blocked, the last word on activity stands, since scaling resumes from there. */
    static Condition active(Decision decision, Condition before) {
        return switch (decision.activity()) {
            case ACTIVE -> IS_ACTIVE;
            case COOLING_DOWN -> COOLING_DOWN;
            case INACTIVE -> INACTIVE;
            case UNKNOWN -> blocked(decision) ? before : ACTIVITY_UNKNOWN;
        };
    }

    static Condition paused(ResourceId.Kind kind, boolean paused) {
        return new Condition(
                "Paused",
                paused ? TRUE : FALSE,
                kind.title() + (paused ? "Paused" : "Unpaused"),
                paused ? "An annotation pauses scaling." : "Scaling is not paused.");
    }

    static Condition scaling(Decision decision) {
        return new Condition(
                SCALING, blocked(decision) ? FALSE : TRUE, decision.reason().code(), decision.explanation());
    }

    static boolean isTrue(Condition condition) {
        return TRUE.equals(condition.status());
    }
}
