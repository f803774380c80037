package dev.sluice.decision;

import java.util.Collection;

/** How many Jobs are in each state. No Job is counted twice. */
public record JobCounts(int pending, int stuck, int running, int retrying, int failed, int succeeded) {

    public static JobCounts of(Collection<TrackedJob> jobs) {
        int pending = 0, stuck = 0, running = 0, retrying = 0, failed = 0, succeeded = 0;
        for (TrackedJob job : jobs) {
            switch (job.state()) {
                case PENDING -> pending++;
                case STUCK -> stuck++;
                case RUNNING -> running++;
                case RETRYING -> retrying++;
                case FAILED -> failed++;
                case SUCCEEDED -> succeeded++;
            }
        }
        return new JobCounts(pending, stuck, running, retrying, failed, succeeded);
    }

    public int unfinished() {
        return pending + stuck + running + retrying;
    }
}
