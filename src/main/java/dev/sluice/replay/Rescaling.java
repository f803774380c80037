package dev.sluice.replay;

import dev.sluice.decision.Decimals;
import dev.sluice.decision.MetricType;
import dev.sluice.decision.Modifiers;
import dev.sluice.decision.Observation;
import dev.sluice.decision.PodUsage;
import dev.sluice.decision.Reading;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.decision.TriggerPolicy;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Spreads a recorded load over another number of replicas. Without it, a Value reading of 93 against 75 would stay 93
 * however many replicas the replay added, and drive it to its maximum.
 */
record Rescaling(Observation seen, int size, Tally tally) {

    private static final MathContext DIGITS = new MathContext(15);

    /** The observation as it would have been at this size. */
    Observation observation(ReplicaPolicy policy) {
        if (size == seen.size()) {
            return seen;
        }
        Map<String, Reading> readings = seen.readings();
        for (TriggerPolicy trigger : policy.triggers()) {
            Reading spread = switch (seen.readings().get(trigger.name())) {
                case Reading.Usage usage when size > 0 -> spread(usage);
                case Reading.Value value
                when policy.modifiers() == null && trigger.metricType() == MetricType.VALUE && applies() ->
                    new Reading.Value(spread(value.amount()), value.inFlight(), value.active(), value.target());
                case null, default -> null;
            };
            if (spread != null) {
                readings = new HashMap<>(readings);
                readings.put(trigger.name(), spread);
            }
        }
        return new Observation(seen.time(), size, size, readings, seen.fresh());
    }

    /** The policy with a Value formula's result rescaled. Its inputs are left alone, since a ratio of two would not change. */
    ReplicaPolicy policy(ReplicaPolicy policy) {
        Modifiers modifiers = policy.modifiers();
        if (size == seen.size() || modifiers == null || modifiers.metricType() != MetricType.VALUE || !applies()) {
            return policy;
        }
        return policy.toBuilder()
                .modifiers(new Modifiers(
                        modifiers.formula().times(spread(BigDecimal.ONE)),
                        modifiers.target(),
                        modifiers.activation(),
                        MetricType.VALUE))
                .build();
    }

    /** So many pods, long ready, that each use the same. */
    static Reading.Usage steadyPods(int pods, BigDecimal usage, @Nullable BigDecimal request, Instant time) {
        var pod = new PodUsage(
                "replayed",
                false,
                Instant.EPOCH,
                true,
                Instant.EPOCH,
                request,
                new PodUsage.Sample(usage, time, Duration.ZERO));
        return new Reading.Usage(Collections.nCopies(pods, pod));
    }

    private boolean applies() {
        return size > 0 && seen.size() > 0;
    }

    private BigDecimal spread(BigDecimal perReplica) {
        int recorded = seen.ready() > 0 ? Math.min(seen.ready(), seen.size()) : seen.size();
        return share(Decimals.tame(perReplica).multiply(BigDecimal.valueOf(recorded)));
    }

    private Reading spread(Reading.Usage usage) {
        BigDecimal total = null;
        BigDecimal request = null;
        for (PodUsage pod : usage.pods()) {
            PodUsage.Sample sample = pod.sample();
            if (sample != null) {
                total = Decimals.tame(sample.usage()).add(total != null ? total : BigDecimal.ZERO);
                request = pod.request();
            }
        }
        return total == null ? usage : steadyPods(size, share(total), request, seen.time());
    }

    private BigDecimal share(BigDecimal total) {
        tally.assume(
                "Value, cpu and memory readings are taken to be per replica: where the sizes differ, the recorded load is spread over the replay's replicas, all ready at once.");
        return total.divide(BigDecimal.valueOf(size), DIGITS);
    }
}
