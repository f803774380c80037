package dev.sluice.history;

import java.util.Optional;

/** How recording is going, for health and metrics. Calls answer from memory. Counts run from the process' start. */
public interface HistoryStatus {

    /** Why nothing can be stored just now; empty when all is well. Holds no credential. */
    Optional<String> problem();

    long droppedObservations();

    long droppedDecisions();

    /** Dropped actions and finished Jobs. */
    long droppedOthers();

    /** What retention counts against its limit. */
    long storedBytes();
}
