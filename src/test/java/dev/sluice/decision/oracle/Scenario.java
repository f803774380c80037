package dev.sluice.decision.oracle;

import static dev.sluice.decision.Fixtures.*;

import dev.sluice.decision.Chance;
import dev.sluice.decision.Decision;
import dev.sluice.decision.Fixtures;
import dev.sluice.decision.MetricType;
import dev.sluice.decision.Observation;
import dev.sluice.decision.PodUsage;
import dev.sluice.decision.Reading;
import dev.sluice.decision.ReplicaMemory;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.decision.ScalingRules;
import dev.sluice.decision.SizeDecider;
import dev.sluice.decision.TriggerPolicy;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One random configuration, which the HPA and Sluice each decide once.
 *
 * @param value the external metric's; unused for cpu
 * @param pods as many as the target's status counts, which a rollout or a quota can make differ from its size
 */
record Scenario(
        String name,
        boolean onCpu,
        MetricType type,
        BigDecimal target,
        BigDecimal value,
        int size,
        List<Pod> pods,
        int min,
        int max,
        ScalingRules up,
        ScalingRules down) {

    enum State {
        READY,
        PENDING,
        STARTING,
        NEVER_READY,
        NO_LONGER_READY,
        UNMEASURED
    }

    /** Figures are in thousandths of a core. */
    record Pod(State state, int request, int usage) {

        boolean ready() {
            return state == State.READY || state == State.UNMEASURED;
        }

        boolean sampled() {
            return state != State.PENDING && state != State.UNMEASURED;
        }

        Instant started(Instant now) {
            return now.minusSeconds(state == State.STARTING ? 10 : 3_600);
        }

        Instant readyChanged(Instant now) {
            return state == State.NO_LONGER_READY ? now.minusSeconds(60) : started(now);
        }

        PodUsage usage(Instant now) {
            return new PodUsage(
                    "pod",
                    state == State.PENDING,
                    started(now),
                    ready(),
                    readyChanged(now),
                    BigDecimal.valueOf(request, 3),
                    sampled() ? new PodUsage.Sample(BigDecimal.valueOf(usage, 3), now, seconds(15)) : null);
        }
    }

    static Scenario random(int seed) {
        var chance = new Chance(seed);
        boolean onCpu = seed % 3 == 0;
        MetricType type = onCpu
                ? chance.of(MetricType.UTILIZATION, MetricType.UTILIZATION, MetricType.AVERAGE_VALUE)
                : seed % 3 == 1 ? MetricType.VALUE : MetricType.AVERAGE_VALUE;
        int size = 1 + chance.upTo(11);
        int count = chance.oneIn(8) ? Math.max(1, size + chance.upTo(4) - 2) : size;
        BigDecimal target = onCpu
                ? (type == MetricType.UTILIZATION
                        ? number(20 + chance.upTo(100))
                        : BigDecimal.valueOf(100 + chance.upTo(400), 3))
                : number(chance.of("0.3", "1", "5", "7.5", "75", "1000"));
        // The load against the target, in percent. Many are near the tolerance's edges.
        int load = chance.of(chance.upTo(300), chance.upTo(300), 80 + chance.upTo(40), chance.of(90, 110, 200));
        BigDecimal value = target.multiply(BigDecimal.valueOf((long) load * (type == MetricType.VALUE ? 1 : size), 2));
        int request = chance.of(100, 250, 1_000);
        int aim = type == MetricType.UTILIZATION
                ? request * target.intValue() / 100
                : target.movePointRight(3).intValue();
        boolean troubled = chance.oneIn(2);
        List<Pod> pods = Stream.generate(() -> new Pod(
                        troubled && chance.oneIn(2) ? chance.of(State.values()) : State.READY,
                        request,
                        onCpu ? aim * load * (80 + chance.upTo(40)) / 10_000 : 0))
                .limit(count)
                .toList();
        int min = chance.of(1, 1, 1 + chance.upTo(size - 1));
        return new Scenario(
                "case-" + seed,
                onCpu,
                type,
                target,
                value,
                size,
                pods,
                min,
                Math.max(min, chance.of(50, 50, size - 1 + chance.upTo(5))),
                rules(chance, ScalingRules.DEFAULT_UP),
                rules(chance, ScalingRules.DEFAULT_DOWN));
    }

    private static ScalingRules rules(Chance chance, ScalingRules defaults) {
        var rates = Stream.generate(() -> chance.oneIn(2)
                        ? Fixtures.pods(1 + chance.upTo(5), 60)
                        : percent(10 * (1 + chance.upTo(9)), 60))
                .limit(chance.of(0, 0, 1, 2))
                .toList();
        return defaults.with(
                seconds(chance.oneIn(15) ? 300 : 0),
                chance.oneIn(20)
                        ? ScalingRules.Select.DISABLED
                        : chance.of(ScalingRules.Select.MAX, ScalingRules.Select.MAX, ScalingRules.Select.MIN),
                rates,
                null);
    }

    int ready() {
        return (int) pods.stream().filter(Pod::ready).count();
    }

    Decision decide(BigDecimal against, Instant now) {
        TriggerPolicy trigger = onCpu ? cpu(type, against) : metric("m", type, against);
        ReplicaPolicy policy = scaling(trigger)
                .min(min)
                .max(max)
                .up(up)
                .down(down)
                .created(now)
                .build();
        Reading reading = onCpu
                ? new Reading.Usage(pods.stream().map(pod -> pod.usage(now)).toList())
                : Reading.of(value);
        var seen = new Observation(now, size, ready(), Map.of(trigger.name(), reading), true);
        return SizeDecider.decide(policy, seen, ReplicaMemory.seed(now, size, true, null, false))
                .decision();
    }
}
