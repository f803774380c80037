package dev.sluice.decision;

import dev.sluice.decision.TriggerOutcome.Health;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a ScaledObject's triggers ask for together, before any limit. */
final class Demand {

    private final List<TriggerOutcome> outcomes = new ArrayList<>();
    private @Nullable Proposal winner;
    private int winnerAt;
    private boolean active;
    private boolean fallback;
    private boolean blocksScaleIn;
    private boolean blocksRest;
    private @Nullable Instant openUntil;

    private Demand() {}

    static Demand of(ReplicaPolicy policy, Observation observation, Assessor assessor, Proposer proposer) {
        var demand = new Demand();
        Modifiers modifiers = policy.modifiers();
        List<TriggerOutcome> inputs = new ArrayList<>();
        boolean onlyUsage = true;
        for (TriggerPolicy trigger : policy.triggers()) {
            if (trigger.signal() instanceof Signal.Resource signal) {
                demand.addUsage(new UsageProposer(trigger, signal, proposer)
                        .propose(observation.readings().get(trigger.name())));
                continue;
            }
            onlyUsage = false;
            TriggerOutcome outcome = assessor.assess(trigger, modifiers == null);
            if (modifiers == null) {
                demand.add(demand.propose(trigger, outcome, policy.fallback(), proposer), assessor.blocks(outcome));
            } else if (modifiers.formula().inputs().contains(trigger.name())) {
                inputs.add(outcome);
                String text = outcome.text() + (outcome.health() == Health.OK ? ", used by the formula" : "");
                // Past the threshold the formula speaks for its inputs, and only one that stands as nil can still
                // block.
                demand.add(
                        Proposal.of(outcome.withActive(false).saying(text)),
                        outcome.health() == Health.FALLBACK && assessor.blocks(outcome));
            } else {
                demand.add(
                        Proposal.of(outcome.withActive(false).saying(outcome.text() + ", not used by the formula")),
                        assessor.blocks(outcome));
            }
        }
        if (modifiers != null) {
            Proposal formula = new FormulaProposer(modifiers, policy.fallback(), assessor, proposer).propose(inputs);
            demand.add(formula, assessor.blocks(formula.outcome()));
        }
        // Nothing could wake a target that only cpu and memory speak for.
        demand.active |= onlyUsage && modifiers == null;
        if (demand.winner != null) {
            demand.outcomes.set(demand.winnerAt, demand.winner.outcome().winning());
        }
        return demand;
    }

    private Proposal propose(
            TriggerPolicy trigger, TriggerOutcome outcome, @Nullable Fallback configured, Proposer proposer) {
        if (trigger.signal() instanceof Signal.Scheduled signal) {
            Instant edge =
                    outcome.active() ? signal.window().nextEdge(proposer.now()).orElse(null) : null;
            if (edge != null && (openUntil == null || edge.isAfter(openUntil))) {
                openUntil = edge;
            }
            return proposer.stated(outcome, outcome.active() ? Math.max(signal.replicas(), 0) : 0);
        }
        if (configured != null && outcome.health() == Health.FALLBACK) {
            return proposer.fallback(outcome, configured);
        }
        return proposer.measured(outcome, trigger.metricType());
    }

    /** Pods that cannot be measured may be busy, so they forbid scaling in. They never keep an idle target awake. */
    private void addUsage(Proposal proposal) {
        Health health = proposal.outcome().health();
        add(proposal, health == Health.INVALID);
        blocksScaleIn |= health != Health.OK;
    }

    private void add(Proposal proposal, boolean blocks) {
        TriggerOutcome outcome = proposal.outcome();
        if (proposal.size() >= 0 && (winner == null || beats(proposal, winner))) {
            winner = proposal;
            winnerAt = outcomes.size();
        }
        outcomes.add(outcome);
        active |= outcome.active();
        fallback |= outcome.health() == Health.FALLBACK;
        blocksScaleIn |= blocks;
        blocksRest |= blocks;
    }

    /** Of two that ask for the same, the one that will move when its wait ends explains more, and then an active one. */
    private static boolean beats(Proposal challenger, Proposal holder) {
        if (challenger.size() != holder.size()) {
            return challenger.size() > holder.size();
        }
        return holder.until() == null
                && (challenger.until() != null
                        || (challenger.outcome().active() && !holder.outcome().active()));
    }

    /** In the manifest's order, then the formula's. */
    List<TriggerOutcome> outcomes() {
        return outcomes;
    }

    /** The largest proposal, if any trigger has a say. */
    @Nullable
    Proposal winner() {
        return winner;
    }

    boolean active() {
        return active;
    }

    boolean fallback() {
        return fallback;
    }

    boolean blocksScaleIn() {
        return blocksScaleIn;
    }

    /** Whether a failure leaves it unknown if there is work, so that going to zero or idle is forbidden too. */
    boolean blocksRest() {
        return blocksRest;
    }

    /** When the last of the open cron windows closes. */
    @Nullable
    Instant openUntil() {
        return openUntil;
    }
}
