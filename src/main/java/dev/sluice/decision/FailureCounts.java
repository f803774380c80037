package dev.sluice.decision;

import java.util.Map;

/**
 * The runs of failed reads that are under way, by trigger name.
 *
 * @param inherited whether the resource was found in fallback, and has not been read since
 */
record FailureCounts(Map<String, Streak> streaks, boolean inherited) {

    static final FailureCounts NONE = new FailureCounts(Map.of(), false);

    static FailureCounts seed(boolean fallback) {
        return fallback ? new FailureCounts(Map.of(), true) : NONE;
    }

    /**
     * Consecutive failures.
     *
     * @param due when the next one may count, in epoch milliseconds
     * @param inherited whether it is in fallback because an earlier process left it so
     */
    record Streak(int count, long due, boolean inherited) {}
}
