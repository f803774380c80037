package dev.sluice.decision;

import dev.sluice.decision.ScalingRules.Rate;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Short ways to write policies and readings. */
public final class Fixtures {

    /** A Monday. */
    public static final Instant START = Instant.parse("2026-03-02T12:00:00Z");

    public static final Reading DOWN = new Reading.Failure(Reading.Failure.Kind.SOURCE, "HTTP 500");

    private Fixtures() {}

    /** Polled every second, from 1 to 10 replicas, with no scale-down window, and created just now. */
    public static ReplicaPolicy.Builder scaling(TriggerPolicy... triggers) {
        return ReplicaPolicy.builder(List.of(triggers))
                .pollingInterval(seconds(1))
                .min(1)
                .max(10)
                .created(START)
                .down(down(0));
    }

    /** Polled every second, up to 10 Jobs. */
    public static JobPolicy.Builder jobs(TriggerPolicy... triggers) {
        return JobPolicy.builder(List.of(triggers)).pollingInterval(seconds(1)).max(10);
    }

    public static TriggerPolicy queue(String name, Object target) {
        return queue(name, target, 0);
    }

    public static TriggerPolicy queue(String name, Object target, Object activation) {
        return new TriggerPolicy(
                name,
                "aws-sqs-queue",
                MetricType.AVERAGE_VALUE,
                new Signal.Measured(number(target), number(activation), Signal.Nature.WAITING_AND_IN_FLIGHT));
    }

    public static TriggerPolicy metric(String name, MetricType type, Object target) {
        return new TriggerPolicy(
                name, "prometheus", type, new Signal.Measured(number(target), BigDecimal.ZERO, Signal.Nature.METRIC));
    }

    public static TriggerPolicy cron(String start, String end, String zone, int replicas) {
        return new TriggerPolicy(
                "cron",
                "cron",
                MetricType.AVERAGE_VALUE,
                new Signal.Scheduled(CronWindow.of(start, end, zone), replicas));
    }

    public static TriggerPolicy cpu(MetricType type, Object target) {
        return new TriggerPolicy("cpu", "cpu", type, new Signal.Resource(Signal.Resource.Name.CPU, number(target)));
    }

    public static TriggerPolicy invalid(String name) {
        return new TriggerPolicy(
                name, "prometheus", MetricType.AVERAGE_VALUE, new Signal.Invalid("threshold is missing"));
    }

    public static Modifiers formula(String text, Object target, String... names) {
        return new Modifiers(
                Formula.parse(text, List.of(names)), number(target), BigDecimal.ZERO, MetricType.AVERAGE_VALUE);
    }

    public static ScalingRules up(int window, Rate... rates) {
        return ScalingRules.DEFAULT_UP.with(seconds(window), null, List.of(rates), null);
    }

    public static ScalingRules down(int window, Rate... rates) {
        return ScalingRules.DEFAULT_DOWN.with(seconds(window), null, List.of(rates), null);
    }

    public static Rate pods(int count, int period) {
        return new Rate(ScalingRules.Unit.PODS, count, seconds(period));
    }

    public static Rate percent(int share, int period) {
        return new Rate(ScalingRules.Unit.PERCENT, share, seconds(period));
    }

    /** A pod that has been ready for an hour, and requests one core. */
    public static PodUsage pod(Object cores) {
        Instant longAgo = START.minusSeconds(3_600);
        return new PodUsage(
                "pod",
                false,
                longAgo,
                true,
                longAgo,
                BigDecimal.ONE,
                cores == null ? null : new PodUsage.Sample(number(cores), START, seconds(15)));
    }

    public static Reading reading(Object value) {
        return value instanceof Reading reading ? reading : Reading.of(number(value));
    }

    public static BigDecimal number(Object value) {
        return new BigDecimal(value.toString());
    }

    public static Duration seconds(long count) {
        return Duration.ofSeconds(count);
    }
}
