package dev.sluice.decision;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a valid ScaledObject asks for.
 *
 * @param idle the size to rest at when no trigger is active, which is below min
 * @param pollingInterval null when the manifest does not set it
 * @param created the resource's creationTimestamp, from which the initial cooldown runs
 */
public record ReplicaPolicy(
        int min,
        int max,
        @Nullable Integer idle,
        @Nullable Duration pollingInterval,
        Duration cooldown,
        Duration initialCooldown,
        Instant created,
        List<TriggerPolicy> triggers,
        ScalingRules up,
        ScalingRules down,
        @Nullable Fallback fallback,
        @Nullable Modifiers modifiers,
        Overrides overrides) {

    public static final int DEFAULT_MAX = 100;
    public static final Duration DEFAULT_COOLDOWN = Duration.ofMinutes(5);

    public ReplicaPolicy {
        triggers = List.copyOf(triggers);
    }

    /** Starts from KEDA's defaults. */
    public static Builder builder(List<TriggerPolicy> triggers) {
        return new Builder(triggers);
    }

    /** Whether no trigger is read at all. */
    public boolean paused() {
        return overrides.paused() || overrides.pausedReplicas() != null;
    }

    /** The least size while there is work. */
    public int floor() {
        return Math.max(min, 1);
    }

    /** The size when there is no work and the cooldown is over. */
    public int rest() {
        return idle != null ? idle : min;
    }

    /** A builder that starts from this policy. */
    public Builder toBuilder() {
        return builder(triggers)
                .min(min)
                .max(max)
                .idle(idle)
                .pollingInterval(pollingInterval)
                .cooldown(cooldown)
                .initialCooldown(initialCooldown)
                .created(created)
                .up(up)
                .down(down)
                .fallback(fallback)
                .modifiers(modifiers)
                .overrides(overrides);
    }

    /** Null, for any field, stands for a field that the manifest leaves out. */
    public static final class Builder {
        private final List<TriggerPolicy> triggers;
        private int min;
        private int max = DEFAULT_MAX;
        private @Nullable Integer idle;
        private @Nullable Duration pollingInterval;
        private Duration cooldown = DEFAULT_COOLDOWN;
        private Duration initialCooldown = Duration.ZERO;
        private Instant created = Instant.EPOCH;
        private ScalingRules up = ScalingRules.DEFAULT_UP;
        private ScalingRules down = ScalingRules.DEFAULT_DOWN;
        private @Nullable Fallback fallback;
        private @Nullable Modifiers modifiers;
        private Overrides overrides = Overrides.NONE;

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

        public Builder idle(@Nullable Integer value) {
            idle = value;
            return this;
        }

        public Builder pollingInterval(@Nullable Duration value) {
            pollingInterval = value;
            return this;
        }

        public Builder cooldown(@Nullable Duration value) {
            cooldown = value != null ? value : cooldown;
            return this;
        }

        public Builder initialCooldown(@Nullable Duration value) {
            initialCooldown = value != null ? value : initialCooldown;
            return this;
        }

        public Builder created(@Nullable Instant value) {
            created = value != null ? value : created;
            return this;
        }

        public Builder up(@Nullable ScalingRules value) {
            up = value != null ? value : up;
            return this;
        }

        public Builder down(@Nullable ScalingRules value) {
            down = value != null ? value : down;
            return this;
        }

        public Builder fallback(@Nullable Fallback value) {
            fallback = value;
            return this;
        }

        public Builder modifiers(@Nullable Modifiers value) {
            modifiers = value;
            return this;
        }

        public Builder overrides(Overrides value) {
            overrides = value;
            return this;
        }

        public ReplicaPolicy build() {
            return new ReplicaPolicy(
                    min,
                    max,
                    idle,
                    pollingInterval,
                    cooldown,
                    initialCooldown,
                    created,
                    triggers,
                    up,
                    down,
                    fallback,
                    modifiers,
                    overrides);
        }
    }
}
