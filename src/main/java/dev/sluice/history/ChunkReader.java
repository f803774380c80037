package dev.sluice.history;

import dev.sluice.decision.JobCounts;
import dev.sluice.decision.Observation;
import dev.sluice.decision.Reading;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the entries of one or more chunks laid end to end. See {@link ChunkFormat}. A week's chart visits over
 * 100,000 entries, so the current one lies in fields and becomes an object only on request.
 */
final class ChunkReader {

    /** Tells one of a resource's chunks from the others, wherever it is found. */
    record Identity(int serial, long start) {}

    private final ByteSource points;
    private final ByteSource readings;
    private final Consumer<Identity> onChunk;
    private int tag = ChunkFormat.END;
    private long interval;
    private int nanos;
    private int ready;
    private int state;
    private long plain;
    private Map<String, Reading> block = Map.of();
    private Recorded.@Nullable Seeded seed;

    long millis;
    int size;
    int to;
    int wanted;
    List<String> names = List.of();

    @Nullable
    BigDecimal[] values = new BigDecimal[0];

    @Nullable
    JobCounts jobs;

    /** {@code readings} may be left empty by a caller that never asks for {@link #entry()}. */
    ChunkReader(byte[] points, byte[] readings, Consumer<Identity> onChunk) {
        this.points = new ByteSource(points);
        this.readings = new ByteSource(readings);
        this.onChunk = onChunk;
    }

    static Identity identity(byte[] points) {
        return readHeader(new ByteSource(points));
    }

    private static Identity readHeader(ByteSource points) {
        points.expectVersion(ChunkFormat.VERSION);
        return new Identity(points.count(), points.signed());
    }

    boolean next() {
        if (tag != ChunkFormat.END) {
            tag = points.count();
        }
        while (tag == ChunkFormat.END) {
            if (!points.hasMore()) {
                return false;
            }
            Identity chunk = readHeader(points);
            onChunk.accept(chunk);
            millis = chunk.start();
            interval = 0;
            jobs = null;
            tag = points.count();
        }
        interval += points.signed();
        millis += interval;
        nanos = !isEvaluation() || has(ChunkFormat.NANOS) ? points.count() : 0;
        if (isEvaluation()) {
            readEvaluation();
        } else if (tag == ChunkFormat.SEEDED) {
            seed = new Recorded.Seeded(
                    time(), (int) points.signed(), points.flag(), points.optionalInstant(), points.flag());
        }
        return true;
    }

    boolean isEvaluation() {
        return has(ChunkFormat.EVALUATED);
    }

    int tag() {
        return tag;
    }

    /** Whether one of the bits of {@link ChunkFormat#STATE} is set. */
    boolean is(int bit) {
        return (state & bit) != 0;
    }

    Instant time() {
        return Instant.ofEpochMilli(millis).plusNanos(nanos);
    }

    Recorded entry() {
        return switch (tag) {
            case ChunkFormat.SEEDED -> Objects.requireNonNull(seed);
            case ChunkFormat.LOST -> new Recorded.Lost(time());
            case ChunkFormat.RELEASED -> new Recorded.Released(time());
            default ->
                new Recorded.Evaluated(
                        new Observation(time(), size, ready, allReadings(), is(ChunkFormat.FRESH)),
                        to,
                        wanted,
                        Codes.REASONS.apply(state >>> ChunkFormat.REASON_SHIFT),
                        Codes.ACTIVITIES.apply((state >>> ChunkFormat.ACTIVITY_SHIFT) & 7),
                        is(ChunkFormat.FALLBACK),
                        jobs,
                        is(ChunkFormat.APPLIED));
        };
    }

    private boolean has(int group) {
        return (tag & group) != 0;
    }

    private void readEvaluation() {
        if (has(ChunkFormat.TRIGGERS)) {
            plain = points.unsigned();
            String[] read = new String[points.count()];
            Arrays.setAll(read, _ -> points.text());
            names = List.of(read);
            values = new BigDecimal[read.length];
        }
        if (has(ChunkFormat.VALUES)) {
            for (int i = 0; i < values.length; i++) {
                values[i] = points.optionalDecimal();
            }
        }
        if (has(ChunkFormat.SIZES)) {
            size = (int) points.signed();
            ready = (int) points.signed();
            to = (int) points.signed();
            wanted = (int) points.signed();
        }
        if (has(ChunkFormat.STATE)) {
            state = points.count();
        }
        if (has(ChunkFormat.JOBS)) {
            jobs = points.jobs();
        }
        if (has(ChunkFormat.READINGS) && readings.hasMore()) {
            readBlock(new ByteSource(readings.block()));
        }
    }

    private void readBlock(ByteSource in) {
        if (in.hasMore()) {
            block = new HashMap<>();
        }
        while (in.hasMore()) {
            int position = in.count();
            block.put(position == 0 ? in.text() : names.get(position - 1), ReadingFormat.read(in));
        }
    }

    private Map<String, Reading> allReadings() {
        if (plain == 1 && !has(ChunkFormat.READINGS)) {
            return Map.of(names.getFirst(), Reading.of(Objects.requireNonNull(values[0])));
        }
        Map<String, Reading> all = new HashMap<>(has(ChunkFormat.READINGS) ? block : Map.of());
        for (long rest = plain; rest != 0; rest &= rest - 1) {
            int position = Long.numberOfTrailingZeros(rest);
            all.put(names.get(position), Reading.of(Objects.requireNonNull(values[position])));
        }
        return all;
    }
}
