package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.Observation;
import dev.sluice.decision.PodUsage;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Reason;
import dev.sluice.decision.TriggerOutcome;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded evaluations that use every field of the stored formats, with awkward values and frequent repeats. */
final class Arbitrary {

    private static final List<String> DECIMALS = List.of(
            "0", "0.00", "7", "1.50", "-3", "1E+30", "1E-40", "999999999999999999", "12345678901234567890.123456789");
    private static final List<String> TEXTS = List.of("", "refused", "<b>größe</b> 🚀", "a'; drop table decision; --");

    private final Random random;
    private Instant time;
    private Observation last;
    private List<String> names = List.of("queue");

    Arbitrary(long seed, Instant start) {
        random = new Random(seed);
        time = start;
    }

    Observation observation() {
        time = time.plusMillis(pick(List.of(0, 1, 5000, 5003, 30_000))).plusNanos(pick(List.of(0, 0, 1, 999_999)));
        if (random.nextInt(12) == 0) {
            names = pick(
                    List.of(List.of(), List.of("queue"), List.of("cpu", "queue"), List.of("queue", "cpu", "größe")));
        }
        Map<String, Reading> readings = new LinkedHashMap<>();
        names.stream().filter(_ -> random.nextInt(8) > 0).forEach(name -> readings.put(name, reading()));
        if (random.nextInt(10) == 0) {
            readings.put("not in the decision", reading());
        }
        last = last != null && random.nextBoolean()
                ? new Observation(time, last.size(), last.ready(), last.readings(), random.nextBoolean())
                : new Observation(time, size(), size(), readings, true);
        return last;
    }

    Decision decision(Observation seen) {
        List<TriggerOutcome> triggers = names.stream()
                .map(name -> outcome(name, seen.readings().get(name)))
                .toList();
        List<Decision.Step> steps = IntStream.range(0, random.nextInt(3))
                .mapToObj(_ -> new Decision.Step(reason(), size(), pick(TEXTS), maybe(time.plusSeconds(40))))
                .toList();
        return new Decision(
                seen.time(),
                seen.size(),
                random.nextInt(4) == 0 ? size() : seen.size(),
                size(),
                reason(),
                "Because " + pick(TEXTS) + ".",
                triggers,
                steps,
                pick(List.of(
                        Decision.Activity.ACTIVE,
                        Decision.Activity.COOLING_DOWN,
                        Decision.Activity.INACTIVE,
                        Decision.Activity.UNKNOWN)),
                random.nextBoolean(),
                maybe(time.plusSeconds(9)));
    }

    JobCounts jobs() {
        return maybe(new JobCounts(size(), 1, 2, 3, 4, 5000));
    }

    boolean flag() {
        return random.nextBoolean();
    }

    private TriggerOutcome outcome(String name, Reading reading) {
        BigDecimal value =
                reading instanceof Reading.Value read && random.nextInt(4) > 0 ? read.amount() : maybe(decimal());
        var health = pick(List.of(
                TriggerOutcome.Health.OK,
                TriggerOutcome.Health.NO_DATA,
                TriggerOutcome.Health.FAILING,
                TriggerOutcome.Health.FALLBACK,
                TriggerOutcome.Health.INVALID));
        return new TriggerOutcome(
                name, "kafka", health, value, maybe(decimal()), maybe(size()), flag(), flag(), size(), pick(TEXTS));
    }

    private Reading reading() {
        return switch (random.nextInt(7)) {
            case 0 -> new Reading.NoData();
            case 1 ->
                new Reading.Failure(
                        pick(List.of(
                                Reading.Failure.Kind.SOURCE,
                                Reading.Failure.Kind.THROTTLED,
                                Reading.Failure.Kind.CREDENTIAL,
                                Reading.Failure.Kind.INVALID)),
                        pick(TEXTS));
            case 2 -> new Reading.Value(decimal(), decimal(), maybe(flag()), maybe(decimal()));
            case 3 ->
                new Reading.Usage(IntStream.range(0, random.nextInt(3))
                        .mapToObj(this::pod)
                        .toList());
            default -> Reading.of(decimal());
        };
    }

    private PodUsage pod(int number) {
        var sample = new PodUsage.Sample(decimal(), time.minusSeconds(3), Duration.ofMillis(15_001));
        return new PodUsage(
                "pod-" + number,
                flag(),
                maybe(time.minusSeconds(90)),
                maybe(flag()),
                maybe(time),
                maybe(decimal()),
                maybe(sample));
    }

    /** By stored number, so that the committed sample stays the same when a reason is added. */
    private Reason reason() {
        return Codes.REASONS.apply(random.nextInt(23));
    }

    private int size() {
        return pick(List.of(0, 1, 4, 200, 100_000));
    }

    private BigDecimal decimal() {
        return new BigDecimal(pick(DECIMALS));
    }

    private <T> T maybe(T value) {
        return random.nextBoolean() ? value : null;
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
