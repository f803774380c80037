package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Reading;
import dev.sluice.decision.TriggerOutcome;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Appends entries to one chunk. See {@link ChunkFormat}. Not thread-safe. */
final class ChunkWriter {

    private static final byte[] REPEAT = {};

    private final ByteSink points = new ByteSink();
    private final ByteSink readings = new ByteSink();
    private long millis;
    private long interval;
    private int observations;

    // The evaluation before. The cycle keeps its latest decision anyway, so holding on to it costs nothing.
    private @Nullable Decision decision;
    private @Nullable JobCounts jobs;
    private int size;
    private int ready;
    private int state;
    private long plain;
    private int blockEnd;
    private int blockLength;

    ChunkWriter(int serial, Instant start) {
        millis = start.toEpochMilli();
        points.unsigned(ChunkFormat.VERSION);
        points.unsigned(serial);
        points.signed(millis);
    }

    int bytes() {
        return points.size() + readings.size();
    }

    /** The entries so far. Appending may go on. */
    Write.Chunk toChunk(long resource) {
        // The byte that copyOf pads with is END.
        byte[] ended = Arrays.copyOf(points.toArray(), points.size() + 1);
        return new Write.Chunk(resource, millis, ended, readings.toArray(), observations);
    }

    void seeded(Recorded.Seeded seed) {
        marker(ChunkFormat.SEEDED, seed.time());
        points.signed(seed.size());
        points.flag(seed.active());
        points.optionalInstant(seed.lastActive());
        points.flag(seed.fallback());
    }

    void marker(int tag, Instant time) {
        points.unsigned(tag);
        time(time);
        points.unsigned(nanosOfMilli(time));
    }

    void evaluated(Observation seen, Decision next, @Nullable JobCounts nextJobs, boolean applied) {
        List<TriggerOutcome> triggers = next.triggers();
        long nextPlain = plainReadings(seen, triggers);
        int nextState = state(seen, next, applied);
        int nanos = nanosOfMilli(seen.time());
        Decision last = decision;
        boolean sameTriggers = last != null && plain == nextPlain && sameNames(last.triggers(), triggers);
        boolean sameValues = last != null && sameTriggers && sameValues(last.triggers(), triggers);
        boolean sameSizes = last != null
                && size == seen.size()
                && ready == seen.ready()
                && last.to() == next.to()
                && last.wanted() == next.wanted();
        boolean sameState = last != null && state == nextState;
        boolean sameJobs = Objects.equals(jobs, nextJobs);
        byte[] block = seen.readings().size() > Long.bitCount(nextPlain) ? block(seen, triggers, nextPlain) : null;

        points.unsigned(ChunkFormat.EVALUATED
                | (nanos == 0 ? 0 : ChunkFormat.NANOS)
                | (sameTriggers ? 0 : ChunkFormat.TRIGGERS)
                | (sameValues ? 0 : ChunkFormat.VALUES)
                | (sameSizes ? 0 : ChunkFormat.SIZES)
                | (sameState ? 0 : ChunkFormat.STATE)
                | (sameJobs ? 0 : ChunkFormat.JOBS)
                | (block == null ? 0 : ChunkFormat.READINGS));
        time(seen.time());
        if (nanos != 0) {
            points.unsigned(nanos);
        }
        if (!sameTriggers) {
            // A block names triggers by position, so it cannot be repeated once they have changed.
            blockLength = 0;
            points.unsigned(nextPlain);
            points.unsigned(triggers.size());
            triggers.forEach(trigger -> points.text(trigger.name()));
        }
        if (!sameValues) {
            triggers.forEach(trigger -> points.decimal(trigger.value()));
        }
        if (!sameSizes) {
            points.signed(seen.size());
            points.signed(seen.ready());
            points.signed(next.to());
            points.signed(next.wanted());
        }
        if (!sameState) {
            points.unsigned(nextState);
        }
        if (!sameJobs) {
            points.jobs(nextJobs);
        }
        if (block != null) {
            append(block);
        }
        decision = next;
        jobs = nextJobs;
        size = seen.size();
        ready = seen.ready();
        state = nextState;
        plain = nextPlain;
        observations++;
    }

    private void time(Instant time) {
        long next = time.toEpochMilli();
        points.signed(next - millis - interval);
        interval = next - millis;
        millis = next;
    }

    private static int nanosOfMilli(Instant time) {
        return time.get(ChronoField.NANO_OF_SECOND) % 1_000_000;
    }

    private void append(byte[] block) {
        if (block.length == blockLength && readings.holds(block, blockEnd)) {
            readings.block(REPEAT);
        } else {
            readings.block(block);
            blockEnd = readings.size();
            blockLength = block.length;
        }
    }

    /** Each reading is labelled with its trigger's position from 1, or with 0 and a name that the decision lacks. */
    private static byte[] block(Observation seen, List<TriggerOutcome> triggers, long plain) {
        ByteSink out = new ByteSink();
        seen.readings().forEach((name, reading) -> {
            int position = position(triggers, name);
            if (position < 0 || position >= ChunkFormat.MAX_PLAIN || (plain >>> position & 1) == 0) {
                out.unsigned(position + 1L);
                if (position < 0) {
                    out.text(name);
                }
                ReadingFormat.write(out, reading);
            }
        });
        return out.toArray();
    }

    /** A bit for each trigger whose reading is nothing more than the value that the decision shows. */
    private static long plainReadings(Observation seen, List<TriggerOutcome> triggers) {
        long plain = 0;
        for (int i = 0; i < Math.min(triggers.size(), ChunkFormat.MAX_PLAIN); i++) {
            TriggerOutcome trigger = triggers.get(i);
            BigDecimal value = trigger.value();
            if (value != null
                    && Reading.of(value).equals(seen.readings().get(trigger.name()))
                    && position(triggers, trigger.name()) == i) {
                plain |= 1L << i;
            }
        }
        return plain;
    }

    private static int position(List<TriggerOutcome> triggers, String name) {
        for (int i = 0; i < triggers.size(); i++) {
            if (triggers.get(i).name().equals(name)) {
                return i;
            }
        }
        return -1;
    }

    private static int state(Observation seen, Decision decision, boolean applied) {
        return (seen.fresh() ? ChunkFormat.FRESH : 0)
                | (applied ? ChunkFormat.APPLIED : 0)
                | (decision.fallback() ? ChunkFormat.FALLBACK : 0)
                | (DecisionFormat.inTrouble(decision) ? ChunkFormat.TROUBLE : 0)
                | (Codes.of(decision.activity()) << ChunkFormat.ACTIVITY_SHIFT)
                | (Codes.of(decision.reason()) << ChunkFormat.REASON_SHIFT);
    }

    private static boolean sameNames(List<TriggerOutcome> before, List<TriggerOutcome> after) {
        return same(before, after, TriggerOutcome::name);
    }

    private static boolean sameValues(List<TriggerOutcome> before, List<TriggerOutcome> after) {
        return same(before, after, TriggerOutcome::value);
    }

    private static boolean same(
            List<TriggerOutcome> before, List<TriggerOutcome> after, Function<TriggerOutcome, @Nullable Object> part) {
        if (before.size() != after.size()) {
            return false;
        }
        for (int i = 0; i < after.size(); i++) {
            if (!Objects.equals(part.apply(before.get(i)), part.apply(after.get(i)))) {
                return false;
            }
        }
        return true;
    }
}
