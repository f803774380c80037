package dev.sluice.decision;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a valid ScaledJob asks for.
 *
 * @param min standby Jobs; lowered to max if it is above
 * @param pollingInterval null when the manifest does not set it
 * @param foregroundDeletion whether a rollout deletes Jobs with the Foreground propagation policy
 * @param withdrawAfter how long queues must be empty before Jobs that never started are deleted; null for never
 */
public record JobPolicy(
        int min,
        int max,
        @Nullable Duration pollingInterval,
        List<TriggerPolicy> triggers,
        JobStrategy strategy,
        Combine combine,
        List<String> pendingPodConditions,
        int successfulHistoryLimit,
        int failedHistoryLimit,
        Rollout rollout,
        boolean foregroundDeletion,
        @Nullable Duration withdrawAfter,
        @Nullable Fallback fallback,
        boolean paused) {

    public static final int DEFAULT_MAX = 100;
    public static final int DEFAULT_HISTORY_LIMIT = 100;
    public static final Duration DEFAULT_WITHDRAW_AFTER = Duration.ofMinutes(5);

    public JobPolicy {
        min = Math.min(min, max);
        triggers = List.copyOf(triggers);
        pendingPodConditions = pendingPodConditions.stream().distinct().toList();
    }

    /** Starts from the defaults. */
    public static Builder builder(List<TriggerPolicy> triggers) {
        return new Builder(triggers);
    }

    /** This policy, paused or not. */
    public JobPolicy withPaused(boolean value) {
        return new JobPolicy(
                min,
                max,
                pollingInterval,
                triggers,
                strategy,
                combine,
                pendingPodConditions,
                successfulHistoryLimit,
                failedHistoryLimit,
                rollout,
                foregroundDeletion,
                withdrawAfter,
                fallback,
                value);
    }

    /** The manifest's {@code multipleScalersCalculation}, applied to the Jobs that each active trigger needs. */
    public enum Combine {
        MAX,
        MIN,
        AVG,
        SUM
    }

    /** What happens to Jobs made from an earlier jobTargetRef. */
    public enum Rollout {
        /** No strategy is set: Jobs that have started finish, and the rest are replaced. */
        REPLACE_UNSTARTED,
        /** All are left to finish. */
        GRADUAL,
        /** All unfinished ones are deleted, working or not. */
        IMMEDIATE
    }

    /** Null, for any field, stands for a field that the manifest leaves out. */
    public static final class Builder {
        private final List<TriggerPolicy> triggers;
        private int min;
        private int max = DEFAULT_MAX;
        private @Nullable Duration pollingInterval;
        private JobStrategy strategy = JobStrategy.DEFAULT;
        private Combine combine = Combine.MAX;
        private List<String> pendingPodConditions = List.of();
        private int successfulHistoryLimit = DEFAULT_HISTORY_LIMIT;
        private int failedHistoryLimit = DEFAULT_HISTORY_LIMIT;
        private Rollout rollout = Rollout.REPLACE_UNSTARTED;
        private boolean foregroundDeletion;
        private @Nullable Duration withdrawAfter = DEFAULT_WITHDRAW_AFTER;
        private @Nullable Fallback fallback;
        private boolean paused;

        private Builder(List<TriggerPolicy> triggers) {
            this.triggers = triggers;
        }

        public Builder min(@Nullable Integer value) {
            min = value != null ? value : min;
            return this;
        }

        public Builder max(@Nullable Integer value) {
            max = value != null ? value : max;
            return this;
        }

        public Builder pollingInterval(@Nullable Duration value) {
            pollingInterval = value;
            return this;
        }

        public Builder strategy(@Nullable JobStrategy value) {
            strategy = value != null ? value : strategy;
            return this;
        }

        public Builder combine(@Nullable Combine value) {
            combine = value != null ? value : combine;
            return this;
        }

        public Builder pendingPodConditions(@Nullable List<String> value) {
            pendingPodConditions = value != null ? value : pendingPodConditions;
            return this;
        }

        public Builder successfulHistoryLimit(@Nullable Integer value) {
            successfulHistoryLimit = value != null ? value : successfulHistoryLimit;
            return this;
        }

        public Builder failedHistoryLimit(@Nullable Integer value) {
            failedHistoryLimit = value != null ? value : failedHistoryLimit;
            return this;
        }

        public Builder rollout(@Nullable Rollout value) {
            rollout = value != null ? value : rollout;
            return this;
        }

        public Builder foregroundDeletion(boolean value) {
            foregroundDeletion = value;
            return this;
        }

        public Builder withdrawAfter(@Nullable Duration value) {
            withdrawAfter = value != null ? value : withdrawAfter;
            return this;
        }

        public Builder neverWithdraw() {
            withdrawAfter = null;
            return this;
        }

        public Builder fallback(@Nullable Fallback value) {
            fallback = value;
            return this;
        }

        public Builder paused(boolean value) {
            paused = value;
            return this;
        }

        public JobPolicy build() {
            return new JobPolicy(
                    min,
                    max,
                    pollingInterval,
                    triggers,
                    strategy,
                    combine,
                    pendingPodConditions,
                    successfulHistoryLimit,
                    failedHistoryLimit,
                    rollout,
                    foregroundDeletion,
                    withdrawAfter,
                    fallback,
                    paused);
        }
    }
}
