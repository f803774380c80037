package dev.sluice.decision;

import dev.sluice.decision.TriggerOutcome.Health;
import dev.sluice.decision.formula.Expression;
import dev.sluice.decision.formula.FormulaException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Proposes for a formula, which is one signal: it fails as a whole, and falls back as a whole. */
record FormulaProposer(Modifiers modifiers, @Nullable Fallback fallback, Assessor assessor, Proposer proposer) {

    /** No trigger has an empty name, so the formula's failures are never mistaken for a trigger's. */
    private static final String KEY = "";

    Proposal propose(List<TriggerOutcome> inputs) {
        boolean nilAllowed = fallback != null && fallback.behavior() == Fallback.Behavior.SCALING_MODIFIERS;
        Map<String, BigDecimal> values = new HashMap<>();
        var shown = new StringBuilder();
        TriggerOutcome failing = null;
        for (TriggerOutcome input : inputs) {
            BigDecimal value = input.value();
            if (input.health() == Health.INVALID) {
                return Proposal.of(Assessor.invalid(Modifiers.NAME, Modifiers.NAME, "it needs " + input.name()));
            } else if (value != null) {
                values.put(input.name(), value);
            } else if (failing == null && !(nilAllowed && input.health() == Health.FALLBACK)) {
                failing = input;
            }
            shown.append(shown.isEmpty() ? "" : ", ")
                    .append(input.name())
                    .append(" = ")
                    .append(value == null ? "nil" : Plain.number(value));
            shown.append(input.health() == Health.NO_DATA ? " for no data" : "");
        }
        if (failing != null) {
            return failed("it needs " + failing.name());
        }
        try {
            return computed(modifiers.formula().evaluate(values), shown.toString());
        } catch (FormulaException e) {
            return failed(e.getMessage() + (shown.isEmpty() ? "" : "; " + shown));
        }
    }

    private Proposal computed(Expression.Result result, String inputs) {
        BigDecimal value = result.value();
        if (value == null) {
            if (fallback == null || fallback.behavior() != Fallback.Behavior.SCALING_MODIFIERS) {
                return failed("the result is nil");
            }
            // The inputs have served the threshold already, so the count stands at once.
            int failures = (int) Math.min(fallback.failureThreshold() + 1L, Integer.MAX_VALUE);
            return proposer.fallback(
                    new TriggerOutcome(
                            Modifiers.NAME,
                            Modifiers.NAME,
                            Health.FALLBACK,
                            null,
                            null,
                            null,
                            false,
                            false,
                            failures,
                            "nil (" + inputs + ")"),
                    fallback);
        }
        String notes = result.zeroOverZero() ? inputs + (inputs.isEmpty() ? "" : "; ") + "0/0 read as 0" : inputs;
        var outcome = new TriggerOutcome(
                Modifiers.NAME,
                Modifiers.NAME,
                Health.OK,
                value.max(BigDecimal.ZERO),
                Decimals.tame(modifiers.target()),
                null,
                value.compareTo(Decimals.tame(modifiers.activation())) > 0,
                false,
                0,
                Assessor.figure(value) + (notes.isEmpty() ? "" : " (" + notes + ")"));
        return proposer.measured(outcome, modifiers.metricType());
    }

    private Proposal failed(String cause) {
        TriggerOutcome outcome = assessor.failed(KEY, Modifiers.NAME, Modifiers.NAME, cause);
        return fallback != null && outcome.health() == Health.FALLBACK
                ? proposer.fallback(outcome, fallback)
                : Proposal.of(outcome);
    }
}
