package dev.sluice.replay;

import dev.sluice.decision.Decision;
import dev.sluice.decision.MetricType;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Plain;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TriggerPolicy;
import dev.sluice.history.Recorded;
import dev.sluice.replay.csv.Sheet;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Feeds a CSV's rows to a simulation. Between rows it reads the last one again, as a controller would go on polling. */
final class CsvRun {

    /** As long as Prometheus goes on answering with a series' last sample. */
    private static final Duration STALENESS = Duration.ofMinutes(5);

    private static final Reading BLANK = new Reading.Failure(Reading.Failure.Kind.SOURCE, "the CSV has no value here");
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    private final Simulation simulation;
    private final Tally tally;
    private final Sheet sheet;
    private final List<TriggerPolicy> triggers;
    private final Map<String, Sheet.Row> lastFilled = new HashMap<>();

    CsvRun(Simulation simulation, Tally tally, Sheet sheet) {
        this.simulation = simulation;
        this.tally = tally;
        this.sheet = sheet;
        this.triggers = simulation.needs();
    }

    Comparison run(@Nullable Integer statedSize) {
        List<Sheet.Row> rows = sheet.rows();
        tally.expect(
                Duration.between(rows.getFirst().time(), rows.getLast().time()).dividedBy(simulation.interval()));
        Integer firstSize = rows.stream()
                .map(Sheet.Row::size)
                .filter(size -> size != null)
                .findFirst()
                .orElse(null);
        int size = firstSize != null ? firstSize : statedSize != null ? statedSize : simulation.leastSize();
        tally.assume("Each row stands until the next, and is read every " + Plain.duration(simulation.interval())
                + " meanwhile.");
        tally.assume(
                firstSize != null
                        ? "The CSV has no proposals, so both sides are measured against the replay's."
                        : "The CSV has no replicas column, so the size is taken to have been " + size + " throughout.");
        sheet.notes().forEach(tally::assume);
        simulation.seed(new Recorded.Seeded(rows.getFirst().time(), size, size > 0, null, false));
        for (int i = 0; i < rows.size(); i++) {
            Sheet.Row row = rows.get(i);
            size = row.size() != null ? row.size() : size;
            Map<String, Reading> readings = readings(row, size);
            Instant next = i + 1 < rows.size() ? rows.get(i + 1).time() : row.time();
            Instant time = row.time();
            do {
                Decision decision = simulation.step(new Observation(time, size, size, readings, true), null);
                if (firstSize != null) {
                    tally.recorded(size, size, decision.wanted());
                }
                time = time.plus(simulation.interval());
            } while (time.isBefore(next));
        }
        return tally.finish();
    }

    private Map<String, Reading> readings(Sheet.Row row, int size) {
        Map<String, Reading> readings = new HashMap<>();
        for (int i = 0; i < triggers.size(); i++) {
            TriggerPolicy trigger = triggers.get(i);
            BigDecimal value = row.values().get(i);
            if (value != null) {
                lastFilled.put(trigger.name(), row);
            } else {
                tally.assume("A blank cell repeats the last value for " + Plain.duration(STALENESS)
                        + ", and after that counts as a failed read.");
                Sheet.Row last = lastFilled.get(trigger.name());
                value = last != null && !row.time().isAfter(last.time().plus(STALENESS))
                        ? last.values().get(i)
                        : null;
            }
            readings.put(trigger.name(), value == null ? BLANK : reading(trigger, value, size, row.time()));
        }
        return readings;
    }

    private static Reading reading(TriggerPolicy trigger, BigDecimal value, int size, Instant time) {
        if (trigger.signal() instanceof Signal.Resource) {
            return Rescaling.steadyPods(
                    size, value, trigger.metricType() == MetricType.UTILIZATION ? HUNDRED : null, time);
        }
        return Reading.of(value);
    }
}
