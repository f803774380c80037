package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.Observation;
import dev.sluice.decision.ResourceId;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is being recorded of one resource: its open chunk, and enough of the past to tell news from repetition. */
final class Track {

    /** How long an observation may wait in memory. A kill -9 loses at most this, and never one that changed the size. */
    static final long FLUSH_MILLIS = 60_000;

    private static final int FLUSH_BYTES = 2048;
    private static final long ANNOUNCE_MILLIS = 3_600_000;

    private final ResourceId id;
    private final long key;
    private final WriteBuffer buffer;
    private final RecentSizes sizes;
    private @Nullable ChunkWriter chunk;
    private @Nullable Decision last;
    private boolean lastApplied;
    private boolean lost;
    private int serial;
    private long flushAt;
    private long announceAt;

    Track(ResourceId id, Instant time, WriteBuffer buffer) {
        this.id = id;
        this.key = Columns.key(id);
        this.buffer = buffer;
        this.sizes = new RecentSizes(time.toEpochMilli());
    }

    synchronized void seeded(Recorded.Seeded seed) {
        open(seed.time()).seeded(seed);
    }

    synchronized void evaluated(Observation seen, Decision decision, @Nullable JobCounts jobs, boolean applied) {
        ChunkWriter open = open(seen.time());
        open.evaluated(seen, decision, jobs, applied);
        sizes.add(seen.time().toEpochMilli(), applied ? decision.to() : seen.size());
        // Starting one Job twice in a row reads the same both times, but is done twice.
        boolean acted = applied && decision.acts();
        boolean news = acted || last == null || applied != lastApplied || !decision.repeats(last);
        last = decision;
        lastApplied = applied;
        if (news && !buffer.offer(Write.Decided.of(key, decision, jobs, applied))) {
            // A chart must not look whole where a decision is missing, and a hold is worth storing once there is room.
            buffer.countDropped(open.toChunk(key));
            last = null;
            lose();
        } else if ((news && decision.changesSize()) || open.bytes() >= FLUSH_BYTES) {
            flush();
        }
    }

    synchronized void released(Instant time) {
        open(time).marker(ChunkFormat.RELEASED, time);
        flush();
    }

    /** Gives up the open chunk, and has the next one say that something is missing. */
    synchronized void lose() {
        chunk = null;
        lost = true;
    }

    synchronized void flushIfDue(long now) {
        if (now >= flushAt) {
            flush();
        }
    }

    synchronized void flush() {
        if (chunk != null) {
            lost = !buffer.offer(chunk.toChunk(key));
            chunk = null;
        }
    }

    /** The chunks that may not be in the database yet, oldest first. */
    synchronized List<Write.Chunk> unstored() {
        List<Write.Chunk> chunks = buffer.chunks(key);
        if (chunk != null) {
            chunks.add(chunk.toChunk(key));
        }
        return chunks;
    }

    /** Null while the database may know of minutes that this process does not. */
    synchronized @Nullable Sparkline sparkline(long now) {
        return sizes.isComplete(now) ? sizes.sparkline(now) : null;
    }

    synchronized Sparkline sparkline(long now, Sparkline stored) {
        sizes.complete(now, stored);
        return sizes.sparkline(now);
    }

    private ChunkWriter open(Instant time) {
        long millis = time.toEpochMilli();
        if (millis >= announceAt && buffer.offer(new Write.Seen(key, millis, id))) {
            announceAt = nextTurn(millis, ANNOUNCE_MILLIS);
        }
        if (chunk == null) {
            chunk = new ChunkWriter(serial++ & 0x3FFF, time);
            flushAt = nextTurn(millis, FLUSH_MILLIS);
            if (lost) {
                chunk.marker(ChunkFormat.LOST, time);
            }
        }
        return chunk;
    }

    /** Each resource has its own phase, so a fleet that starts together does not write together. */
    private long nextTurn(long millis, long period) {
        return millis + period - Math.floorMod(millis + (key >> 1), period);
    }
}
