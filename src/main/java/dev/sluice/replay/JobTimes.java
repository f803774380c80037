package dev.sluice.replay;

import dev.sluice.history.FinishedJob;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How long a Job takes to start running, and how long it then runs. */
record JobTimes(Duration start, Duration run) {

    /** The medians, or null for no Jobs. */
    static @Nullable JobTimes of(List<FinishedJob> jobs) {
        List<Duration> starts = new ArrayList<>();
        List<Duration> runs = new ArrayList<>();
        for (FinishedJob job : jobs) {
            Instant running = job.runningSince() != null ? job.runningSince() : job.created();
            starts.add(Duration.between(job.created(), running));
            runs.add(Duration.between(running, job.finished()));
        }
        return jobs.isEmpty() ? null : new JobTimes(median(starts), median(runs));
    }

    private static Duration median(List<Duration> times) {
        times.sort(null);
        Duration middle = times.get(times.size() / 2);
        // Kubernetes' timestamps have whole seconds, and Sluice's do not.
        return middle.isNegative() ? Duration.ZERO : middle;
    }
}
