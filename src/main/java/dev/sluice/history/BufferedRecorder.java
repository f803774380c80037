package dev.sluice.history;

import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.JobState;
import dev.sluice.decision.Observation;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TrackedJob;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns what the cycle reports into writes, on the caller's thread and without I/O. */
final class BufferedRecorder implements Recorder {

    private static final Logger LOG = LoggerFactory.getLogger(BufferedRecorder.class);

    private final Map<ResourceId, Track> tracks = new ConcurrentHashMap<>();
    private final WriteBuffer buffer;
    private final Runnable writeSoon;

    BufferedRecorder(WriteBuffer buffer, Runnable writeSoon) {
        this.buffer = buffer;
        this.writeSoon = writeSoon;
    }

    @Override
    public void seeded(
            ResourceId id, Instant time, int size, boolean active, @Nullable Instant lastActive, boolean fallback) {
        track(id, time).seeded(new Recorded.Seeded(time, size, active, lastActive, fallback));
    }

    @Override
    public void evaluated(
            ResourceId id, Observation observation, Decision decision, @Nullable JobCounts jobs, boolean applied) {
        Track track = track(id, observation.time());
        try {
            track.evaluated(observation, decision, jobs, applied);
        } catch (RuntimeException e) {
            // The chunk may end in half an entry. Whatever went wrong, scaling goes on.
            track.lose();
            LOG.error("Could not record an evaluation of {}", id, e);
        }
    }

    @Override
    public void jobFinished(ResourceId id, TrackedJob job) {
        if (!tracks.containsKey(id)) {
            // The totals are kept in the resource's row, and Jobs may be seen before the first evaluation.
            buffer.offer(new Write.Seen(Columns.key(id), Columns.millis(job.since()), id));
        }
        String cause = job.cause();
        buffer.offer(new Write.Finished(
                Columns.key(id),
                new FinishedJob(
                        job.name(),
                        job.state() == JobState.SUCCEEDED,
                        job.created(),
                        job.runningSince(),
                        job.since(),
                        cause == null ? null : Columns.text(cause))));
    }

    @Override
    public void acted(ResourceId id, Instant time, String user, String action) {
        buffer.offer(new Write.Acted(Columns.key(id), Columns.millis(time), Columns.text(user), Columns.text(action)));
        // The user is about to look for it.
        writeSoon.run();
    }

    @Override
    public void released(ResourceId id, Instant time, boolean deleted) {
        Track track = tracks.remove(id);
        if (track != null) {
            track.released(time);
        }
        if (deleted) {
            buffer.offer(new Write.Deleted(Columns.key(id), Columns.millis(time)));
        }
    }

    /** Null unless this process is scaling the resource. */
    @Nullable
    Track find(ResourceId id) {
        return tracks.get(id);
    }

    List<Write.Chunk> unstored(ResourceId id) {
        Track track = tracks.get(id);
        return track == null ? buffer.chunks(Columns.key(id)) : track.unstored();
    }

    void flushDue(long now) {
        tracks.values().forEach(track -> track.flushIfDue(now));
    }

    /** Flushes every open chunk, making room through the given call now and then. */
    void flushAll(Runnable drain) {
        int flushed = 0;
        for (Track track : tracks.values()) {
            track.flush();
            if (++flushed % 1000 == 0) {
                drain.run();
            }
        }
        drain.run();
    }

    private Track track(ResourceId id, Instant time) {
        Track track = tracks.get(id);
        return track != null ? track : tracks.computeIfAbsent(id, _ -> new Track(id, time, buffer));
    }
}
