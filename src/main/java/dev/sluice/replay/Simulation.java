package dev.sluice.replay;

import dev.sluice.decision.Decision;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Reason;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.history.Recorded;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A resource that exists only in a replay: its policy, its decider's memory, and the size that its decisions gave it. */
sealed interface Simulation permits ReplicaSimulation, JobSimulation {

    /** The triggers whose readings it needs. */
    List<TriggerPolicy> needs();

    boolean hasCron();

    /** How often its triggers would be read. */
    Duration interval();

    /** The size to assume when nothing says what it was. */
    int leastSize();

    /** Starts the decider's memory afresh, as a restart does. */
    void seed(Recorded.Seeded seed);

    /** Notes that the record breaks off, so that nothing is decided on the last readings before the gap. */
    default void interrupt() {}

    /** Takes in an evaluation from before the replayed span, and ends up at the size that it really left. */
    void follow(Recorded.Evaluated evaluated);

    /**
     * Decides on an observation that was made at another size, carries the decision out and tells the tally.
     *
     * @param recorded what was really decided; null for a row of a CSV
     */
    Decision step(Observation seen, Recorded.@Nullable Evaluated recorded);

    /** Whether the whole resource was paused, as opposed to one direction. */
    static boolean paused(Recorded.@Nullable Evaluated recorded) {
        return recorded != null && recorded.reason() == Reason.PAUSED && unread(recorded);
    }

    /** Whether no trigger had a part in what was recorded. */
    static boolean unread(Recorded.Evaluated recorded) {
        return recorded.activity() == Decision.Activity.UNKNOWN
                && recorded.observation().readings().isEmpty();
    }
}
