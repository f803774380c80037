package dev.sluice.replay;

import dev.sluice.decision.Decision;
import dev.sluice.decision.Observation;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.history.Recorded;
import java.time.Instant;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Feeds a resource's record to a simulation. What precedes the span only fills the decider's memory. */
final class HistoryRun implements Consumer<Recorded> {

    private final Simulation simulation;
    private final Tally tally;
    private final Instant from;
    private final Set<String> triggersSeen = new TreeSet<>();
    private boolean seeded;

    HistoryRun(Simulation simulation, Tally tally, Instant from) {
        this.simulation = simulation;
        this.tally = tally;
        this.from = from;
        tally.assume("Triggers are read when they were read then, whatever pollingInterval says.");
    }

    @Override
    public void accept(Recorded entry) {
        switch (entry) {
            case Recorded.Seeded seed -> {
                tally.interrupt();
                simulation.seed(seed);
                seeded = true;
            }
            case Recorded.Evaluated evaluated -> evaluate(evaluated);
            case Recorded.Lost _, Recorded.Released _ -> {
                tally.interrupt();
                simulation.interrupt();
            }
        }
    }

    private void evaluate(Recorded.Evaluated evaluated) {
        Observation seen = evaluated.observation();
        if (!seeded) {
            boolean awake = evaluated.activity() == Decision.Activity.ACTIVE
                    || evaluated.activity() == Decision.Activity.COOLING_DOWN;
            simulation.seed(new Recorded.Seeded(seen.time(), seen.size(), awake, null, evaluated.fallback()));
            seeded = true;
            if (!seen.time().isBefore(from)) {
                tally.assume(
                        "Nothing earlier is recorded, so windows and cooldowns start at the first reading, as after a restart.");
            }
        }
        if (seen.time().isBefore(from)) {
            simulation.follow(evaluated);
            return;
        }
        triggersSeen.addAll(seen.readings().keySet());
        simulation.step(seen, evaluated);
        tally.recorded(seen.size(), evaluated.applied() ? evaluated.to() : seen.size(), evaluated.wanted());
    }

    Comparison finish() {
        Comparison comparison = tally.finish();
        for (TriggerPolicy trigger : simulation.needs()) {
            if (!triggersSeen.contains(trigger.name())) {
                throw new IllegalArgumentException(
                        "That span has no readings for the trigger " + trigger.name()
                                + (triggersSeen.isEmpty()
                                        ? "."
                                        : ", only for " + String.join(", ", triggersSeen)
                                                + ". Readings are matched by the trigger's name, or by its type if it has none."));
            }
        }
        return comparison;
    }
}
