package dev.sluice.history;

import dev.sluice.decision.JobCounts;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Folds a resource's entries into the steps of a chart. What an evaluation found stands until the next entry. */
final class SeriesBuilder implements Predicate<ChunkReader> {

    private static final long NEVER = Long.MIN_VALUE;

    private final long from;
    private final long to;
    private final long step;
    private final int steps;
    private final double[] size;
    private final double[] decided;
    private final double[] wanted;
    private final List<@Nullable JobCounts> jobs;
    private final Map<String, double[]> triggers = new LinkedHashMap<>();
    private final List<Series.Period> fallback = new ArrayList<>();
    private final List<Series.Period> errors = new ArrayList<>();
    private final List<Gap> gaps = new ArrayList<>();

    // The latest evaluation, which is drawn once it is known how long it stood.
    private long heldSince = NEVER;
    private int heldSize;
    private int heldDecided;
    private double heldWanted;
    private @Nullable JobCounts heldJobs;
    private List<String> heldNames = List.of();
    private double[][] heldLines = {};
    private double[] heldValues = {};
    private long fallbackSince = NEVER;
    private long errorSince = NEVER;

    private long latest = NEVER;
    private long longestInterval;
    private boolean released;
    private boolean done;

    SeriesBuilder(long from, long to, int points) {
        this.from = from;
        this.to = to;
        step = Math.max(1, Math.ceilDiv(to - from, points));
        steps = (int) Math.max(1, Math.ceilDiv(to - from, step));
        size = blank();
        decided = blank();
        wanted = blank();
        jobs = new ArrayList<>(Collections.<@Nullable JobCounts>nCopies(steps, null));
    }

    @Override
    public boolean test(ChunkReader entry) {
        // A clock may be set back, and two replicas' clocks differ. The chart only moves forward.
        long time = Math.max(entry.millis, latest);
        if (entry.tag() == ChunkFormat.LOST) {
            interrupt(time, Gap.Cause.DROPPED);
        } else if (entry.tag() == ChunkFormat.SEEDED || released) {
            interrupt(time, Gap.Cause.NOT_RUNNING);
        }
        released = entry.tag() == ChunkFormat.RELEASED;
        if (released) {
            end(time);
        } else if (entry.isEvaluation()) {
            longestInterval = Math.max(longestInterval, heldSince == NEVER ? 0 : time - heldSince);
            draw(time);
            hold(time, entry);
        }
        latest = time;
        done = time > to;
        return !done;
    }

    /** @param live whether this process is scaling the resource, and so has shown its very latest entry */
    Series build(long now, boolean live) {
        // Another replica's entries arrive with its next flush. After two have been missed, it is taken to be gone.
        boolean silent = !live && latest != NEVER && now - latest > 2 * (Track.FLUSH_MILLIS + longestInterval);
        if (!done && (released || silent)) {
            interrupt(now, Gap.Cause.NOT_RUNNING);
        } else {
            end(Math.max(now, latest));
        }
        List<Series.Trigger> lines = new ArrayList<>();
        triggers.forEach((name, line) -> {
            if (Arrays.stream(line).anyMatch(value -> !Double.isNaN(value))) {
                lines.add(new Series.Trigger(name, boxed(line, Double::valueOf)));
            }
        });
        return new Series(
                Duration.ofMillis(step),
                IntStream.range(0, steps)
                        .mapToObj(i -> Instant.ofEpochMilli(from + i * step))
                        .toList(),
                boxed(size, value -> (int) value),
                boxed(decided, value -> (int) value),
                boxed(wanted, value -> (int) value),
                jobs,
                lines,
                fallback,
                errors,
                gaps);
    }

    /** Nothing is known between the latest entry and the given time. */
    private void interrupt(long time, Gap.Cause cause) {
        if (latest == NEVER && cause == Gap.Cause.NOT_RUNNING) {
            // The resource is new, or what came before has aged out.
            return;
        }
        end(latest);
        long start = Math.max(latest, from);
        long end = Math.min(time, to);
        if (start < end) {
            gaps.add(new Gap(Instant.ofEpochMilli(start), Instant.ofEpochMilli(end), cause));
        }
    }

    private void end(long time) {
        draw(time);
        heldSince = NEVER;
        fallbackSince = period(fallback, fallbackSince, false, time);
        errorSince = period(errors, errorSince, false, time);
    }

    private void hold(long time, ChunkReader entry) {
        heldSince = time;
        heldSize = entry.is(ChunkFormat.APPLIED) ? entry.to : entry.size;
        heldDecided = entry.to;
        heldWanted = entry.names.isEmpty() ? Double.NaN : entry.wanted;
        heldJobs = entry.jobs;
        if (!heldNames.equals(entry.names)) {
            heldLines = entry.names.stream()
                    .map(name -> triggers.computeIfAbsent(name, _ -> blank()))
                    .toArray(double[][]::new);
            heldValues = new double[heldLines.length];
        }
        heldNames = entry.names;
        for (int i = 0; i < heldValues.length; i++) {
            BigDecimal value = entry.values[i];
            // JSON has no infinity.
            heldValues[i] =
                    value == null ? Double.NaN : Math.clamp(value.doubleValue(), -Double.MAX_VALUE, Double.MAX_VALUE);
        }
        fallbackSince = period(fallback, fallbackSince, entry.is(ChunkFormat.FALLBACK), time);
        errorSince = period(errors, errorSince, entry.is(ChunkFormat.TROUBLE), time);
    }

    /** Returns when the period began if it goes on, and adds it to the list if it ends here. */
    private long period(List<Series.Period> periods, long since, boolean on, long time) {
        if (on) {
            return since == NEVER ? time : since;
        }
        if (since != NEVER && since <= to && time > from) {
            periods.add(new Series.Period(
                    Instant.ofEpochMilli(Math.max(since, from)), Instant.ofEpochMilli(Math.min(time, to))));
        }
        return NEVER;
    }

    private void draw(long until) {
        long lastMillis = Math.max(heldSince, until - 1);
        if (heldSince == NEVER || heldSince > to || lastMillis < from) {
            return;
        }
        for (int i = stepAt(heldSince), last = stepAt(lastMillis); i <= last; i++) {
            raise(size, i, heldSize);
            raise(decided, i, heldDecided);
            raise(wanted, i, heldWanted);
            JobCounts peak = jobs.get(i);
            if (heldJobs != null && (peak == null || heldJobs.unfinished() >= peak.unfinished())) {
                jobs.set(i, heldJobs);
            }
            for (int line = 0; line < heldLines.length; line++) {
                raise(heldLines[line], i, heldValues[line]);
            }
        }
    }

    private int stepAt(long millis) {
        return Math.clamp((millis - from) / step, 0, steps - 1);
    }

    private static void raise(double[] line, int i, double value) {
        if (value > line[i] || Double.isNaN(line[i])) {
            line[i] = value;
        }
    }

    private double[] blank() {
        double[] line = new double[steps];
        Arrays.fill(line, Double.NaN);
        return line;
    }

    private static <T> List<@Nullable T> boxed(double[] line, DoubleFunction<T> box) {
        List<@Nullable T> values = new ArrayList<>(line.length);
        for (double value : line) {
            values.add(Double.isNaN(value) ? null : box.apply(value));
        }
        return values;
    }
}
