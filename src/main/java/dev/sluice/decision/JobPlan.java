package dev.sluice.decision;

import java.util.List;

/**
 * A ScaledJob's decision, what carries it out, and the memory for its next one.
 *
 * @param create how many Jobs to start. It counts on the removals: for each unfinished Job that could not be deleted,
 *     start one fewer, or the maximum may be passed.
 */
public record JobPlan(Decision decision, int create, List<Removal> removals, JobMemory memory) {

    /**
     * A Job to delete.
     *
     * @param why a sentence for an event
     */
    public record Removal(String name, Cause cause, String why) {}

    /** Why a Job is deleted. */
    public enum Cause {
        /** It never started, and there is no work left for it. */
        WITHDRAWAL,
        /** Its provider failed, and another Job may fare better. */
        REPLACEMENT,
        /** It was made from an earlier jobTargetRef. */
        ROLLOUT,
        /** It has finished, and is past the history limit. */
        HISTORY
    }
}
