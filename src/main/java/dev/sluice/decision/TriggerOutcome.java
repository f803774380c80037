package dev.sluice.decision;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One trigger's part in a decision.
 *
 * @param value the figure that was compared with the target; null when the read failed
 * @param proposal the replicas or Jobs that it asked for; null when it had no say
 * @param failures consecutive failed reads that count towards fallback
 * @param text its reading and proposal in plain words, or the cause of its failure
 */
public record TriggerOutcome(
        String name,
        String type,
        Health health,
        @Nullable BigDecimal value,
        @Nullable BigDecimal target,
        @Nullable Integer proposal,
        boolean active,
        boolean winner,
        int failures,
        String text) {

    TriggerOutcome proposing(int size, String explained) {
        return new TriggerOutcome(name, type, health, value, target, size, active, winner, failures, explained);
    }

    TriggerOutcome saying(String explained) {
        return new TriggerOutcome(name, type, health, value, target, proposal, active, winner, failures, explained);
    }

    TriggerOutcome withActive(boolean verdict) {
        return new TriggerOutcome(name, type, health, value, target, proposal, verdict, winner, failures, text);
    }

    TriggerOutcome winning() {
        return new TriggerOutcome(name, type, health, value, target, proposal, active, true, failures, text);
    }

    /** "orders: 40 over 2 replicas is 20 each, target 10: 4 are needed." */
    public String sentence() {
        return Plain.sentence(name + ": " + text);
    }

    /** How the latest read went. */
    public enum Health {
        OK,
        NO_DATA,
        FAILING,
        FALLBACK,
        INVALID
    }
}
