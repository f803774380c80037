package dev.sluice.cluster;

import dev.sluice.decision.TrackedJob;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The Jobs of all ScaledJobs and their pods. Both carry the ScaledJob's name as a label, so no others are watched. */
public final class JobWatch {

    /** Told, on a watch's thread, of what happens to the Jobs of the ScaledJob with this watch key. */
    public interface Listener {
        void appeared(String scaledJob, String job);

        void changed(String scaledJob);

        void finished(String scaledJob, TrackedJob job);
    }

    private record Refusal(String job, Cause cause) {}

    private final Watch<JobRecord> jobs;
    private final Watch<JobPod> pods;
    private final Watch<Refusal> refusals;
    private final Map<String, Map<String, JobRecord>> byScaledJob = new ConcurrentHashMap<>();
    private final Index<String, JobPod> podsByJob = new Index<>();
    private final Index<String, Refusal> refusalsByJob = new Index<>();

    public JobWatch(Connection connection, Listener listener) {
        Watch.Scope labelled = connection.scope().labelled(JobRecord.OWNER_LABEL);
        jobs = connection.watch(
                ApiKind.JOB,
                labelled,
                (job, _) -> JobRecord.of(job),
                (_, before, after) -> jobChanged(before, after, listener));
        pods = connection.watch(ApiKind.POD, labelled, (pod, _) -> JobPod.of(pod), (_, before, after) -> {
            podsByJob.replace(JobPod::job, before, after);
            listener.changed(
                    Objects.requireNonNull(after == null ? before : after).scaledJob());
        });
        // A quota or an admission rule that refuses a Job's pod shows only as an Event.
        Watch.Scope failures = connection.scope().where(Map.of("reason", "FailedCreate", "involvedObject.kind", "Job"));
        refusals = connection.watch(
                ApiKind.EVENT,
                failures,
                (event, _) -> new Refusal(Json.text(event.path("involvedObject"), "uid"), Cause.of(event, "")),
                (_, before, after) -> refusalsByJob.replace(Refusal::job, before, after));
    }

    private void jobChanged(@Nullable JobRecord before, @Nullable JobRecord after, Listener listener) {
        if (before != null && (after == null || !after.scaledJob().equals(before.scaledJob()))) {
            byScaledJob.computeIfPresent(before.scaledJob(), (_, owned) -> {
                owned.remove(before.name());
                return owned.isEmpty() ? null : owned;
            });
            listener.changed(before.scaledJob());
        }
        if (after != null) {
            byScaledJob
                    .computeIfAbsent(after.scaledJob(), _ -> new ConcurrentHashMap<>())
                    .put(after.name(), after);
            if (before == null) {
                listener.appeared(after.scaledJob(), after.name());
            }
            if (after.end() != null && (before == null || before.end() == null)) {
                listener.finished(after.scaledJob(), judge(after, List.of(), false));
            }
            listener.changed(after.scaledJob());
        }
    }

    /** The watches without which Jobs cannot be counted. */
    public List<Watch<?>> watches() {
        return List.of(jobs, pods);
    }

    /** The watch that only adds causes. */
    public Watch<?> causes() {
        return refusals;
    }

    public boolean live() {
        return jobs.live() && pods.live();
    }

    Map<String, JobRecord> of(String scaledJob) {
        return byScaledJob.getOrDefault(scaledJob, Map.of());
    }

    TrackedJob judge(JobRecord job, List<String> conditions, boolean outdated) {
        List<Refusal> refused = refusalsByJob.get(job.uid());
        return job.judge(
                podsByJob.get(job.uid()),
                refused.isEmpty() ? null : refused.getLast().cause(),
                conditions,
                outdated);
    }
}
