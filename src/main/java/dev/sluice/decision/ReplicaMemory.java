package dev.sluice.decision;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one ScaledObject's decisions must remember. It is immutable, and never stored: {@link #seed} stands in for whatever an
 * earlier process knew, always on the side of not scaling in. Times are epoch milliseconds, so that a replay of stored
 * observations meets the same boundaries.
 */
public final class ReplicaMemory {

    static final long NEVER = Long.MIN_VALUE / 2;

    /** A creationTimestamp has whole seconds. Within two of it, no earlier process can have come and gone. */
    private static final long NEWLY_CREATED = 2_000;

    final Trend trend;
    final Activation activation;
    final FailureCounts failures;

    /**
     * Recent sizes and proposals.
     *
     * @param seeded when this process took over
     * @param paused whether the latest decision was a pause, after which the windows start afresh
     * @param resized when the size last changed, by anyone's hand
     * @param read when the triggers were last read
     * @param lows negated proposals
     */
    record Trend(
            long seeded,
            boolean paused,
            int size,
            long resized,
            long read,
            Window highs,
            Window lows,
            List<Write> writes) {

        static Trend start(long now, int size, boolean paused) {
            return new Trend(now, paused, size, NEVER, NEVER, Window.of(now, size), Window.of(now, -size), List.of());
        }

        /** The latest time at which a change of size may have gone unseen. */
        long blindUntil(ReplicaPolicy policy) {
            return Math.abs(seeded - policy.created().toEpochMilli()) < NEWLY_CREATED ? NEVER : seeded;
        }

        Trend observing(Observation observation) {
            long now = observation.time().toEpochMilli();
            Trend base = paused ? start(now, observation.size(), false) : this;
            return new Trend(
                    base.seeded,
                    false,
                    observation.size(),
                    observation.size() == size ? resized : now,
                    observation.fresh() ? now : read,
                    base.highs,
                    base.lows,
                    base.writes);
        }

        Trend proposing(ReplicaPolicy policy, long now, int wanted) {
            // Proposals above the maximum all hold the size alike, and a draining backlog would add an entry at each
            // read.
            int high = Math.min(wanted, Math.max(policy.max(), size));
            return new Trend(
                    seeded,
                    false,
                    size,
                    resized,
                    read,
                    highs.add(now, high, policy.down().window().toMillis()),
                    lows.add(now, -wanted, policy.up().window().toMillis()),
                    RateLimit.stillCounting(writes, policy, now));
        }
    }

    /** A change of size that Sluice made. */
    record Write(long time, int from, int to) {}

    /**
     * When there was last work.
     *
     * @param openUntil when the cron windows that were open at the latest decision close
     */
    record Activation(@Nullable Instant last, @Nullable Instant openUntil) {

        static Activation seed(Instant time, boolean active, @Nullable Instant lastActive) {
            if (active || lastActive == null) {
                return new Activation(active ? time : null, null);
            }
            // A status keeps whole seconds, so the true time may have been up to a second later.
            return new Activation(lastActive.truncatedTo(ChronoUnit.SECONDS).plusMillis(999), null);
        }

        /** A window that has closed since the latest decision was active right up to its edge. */
        Activation inactiveAt(Instant now) {
            return openUntil == null ? this : new Activation(openUntil.isAfter(now) ? last : openUntil, null);
        }
    }

    ReplicaMemory(Trend trend, Activation activation, FailureCounts failures) {
        this.trend = trend;
        this.activation = activation;
        this.failures = failures;
    }

    /**
     * The memory of a resource that this process has just met.
     *
     * @param active whether its status says Active=True
     * @param lastActive its status' lastActiveTime
     * @param fallback whether its status says Fallback=True
     */
    public static ReplicaMemory seed(
            Instant time, int size, boolean active, @Nullable Instant lastActive, boolean fallback) {
        return new ReplicaMemory(
                Trend.start(time.toEpochMilli(), size, false),
                Activation.seed(time, active, lastActive),
                FailureCounts.seed(fallback));
    }

    /**
     * This memory after a decision has been carried out.
     *
     * @param time the decision's own time, which is all that a replay will know
     */
    public ReplicaMemory written(Instant time, int from, int to) {
        long now = time.toEpochMilli();
        List<Write> writes = new ArrayList<>(trend.writes());
        writes.add(new Write(now, from, to));
        return new ReplicaMemory(
                new Trend(
                        trend.seeded(),
                        trend.paused(),
                        to,
                        now,
                        trend.read(),
                        trend.highs(),
                        trend.lows(),
                        List.copyOf(writes)),
                activation,
                failures);
    }

    /** When a trigger was last active, if one ever was. */
    public @Nullable Instant lastActive() {
        return activation.last();
    }
}
