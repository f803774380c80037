package dev.sluice.cluster;

import dev.sluice.decision.JobState;
import dev.sluice.decision.TrackedJob;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What is kept of a Job, and the one place that says which state it is in.
 *
 * @param scaledJob the watch key of its ScaledJob
 * @param template the digest of the jobTargetRef that it was made from; empty for a Job that KEDA made
 * @param end null while it is unfinished
 */
record JobRecord(
        String scaledJob,
        String name,
        String uid,
        Instant created,
        String template,
        EnvValues env,
        boolean terminating,
        boolean suspended,
        int failedPods,
        int succeededPods,
        @Nullable End end) {

    static final String OWNER_LABEL = "scaledjob.keda.sh/name";
    static final String TEMPLATE_ANNOTATION = "sluice.dev/template";

    record End(JobState state, Instant time, @Nullable Cause cause) {}

    static String owner(JsonNode object) {
        return Watch.key(
                        Json.namespace(object),
                        Json.text(object.path("metadata").path("labels"), OWNER_LABEL))
                .intern();
    }

    static JobRecord of(JsonNode job) {
        JsonNode metadata = job.path("metadata");
        Instant created = Objects.requireNonNull(Json.time(metadata, "creationTimestamp"));
        return new JobRecord(
                owner(job),
                Json.name(job),
                Json.text(metadata, "uid"),
                created,
                Json.text(metadata.path("annotations"), TEMPLATE_ANNOTATION).intern(),
                EnvValues.of(job),
                Json.terminating(job),
                job.path("spec").path("suspend").asBoolean(false),
                job.path("status").path("failed").asInt(0),
                job.path("status").path("succeeded").asInt(0),
                end(job, created));
    }

    private static @Nullable End end(JsonNode job, Instant created) {
        // The interim conditions come first and stay, so the time of a Job's end never changes.
        for (String type : List.of("FailureTarget", "Failed", "SuccessCriteriaMet", "Complete")) {
            JsonNode condition = Json.condition(job, type);
            if (Json.isTrue(condition)) {
                Instant time = Objects.requireNonNullElse(Json.time(condition, "lastTransitionTime"), created);
                return type.startsWith("Fail")
                        ? new End(JobState.FAILED, time, Cause.of(condition, "Failed"))
                        : new End(JobState.SUCCEEDED, time, null);
            }
        }
        return null;
    }

    /**
     * Judges the Job by its live pods.
     *
     * @param refusal why the Job controller could not create a pod for it, if it said
     * @param conditions the ScaledJob's pendingPodConditions
     */
    TrackedJob judge(List<JobPod> pods, @Nullable Cause refusal, List<String> conditions, boolean outdated) {
        long failuresSeen =
                pods.stream().filter(pod -> pod.phase() == JobPod.Phase.FAILED).count();
        // A pod that is gone may have run, and a Job that may have started is never withdrawn.
        boolean started =
                succeededPods > 0 || failedPods > failuresSeen || pods.stream().anyMatch(JobPod::started);
        Instant working = pods.stream()
                .filter(pod -> pod.live() && pod.crash() == null)
                .map(pod -> pod.workingSince(conditions))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        if (end != null) {
            return tracked(end.state(), end.time(), end.cause(), working, started, outdated);
        }
        if (terminating) {
            // It keeps its slot until it is gone, will take no message, and needs no second deletion.
            return tracked(
                    JobState.RETRYING,
                    created,
                    new Cause("Terminating", "the Job is being deleted"),
                    null,
                    true,
                    false);
        }
        if (working != null) {
            return tracked(JobState.RUNNING, working, null, working, started, outdated);
        }
        JobPod waiting = newest(pods.stream().filter(pod -> pod.live() && pod.crash() == null));
        if (waiting != null) {
            return tracked(
                    waiting.blocked() == null ? JobState.PENDING : JobState.STUCK,
                    waiting.created(),
                    waiting.blocked(),
                    null,
                    started,
                    outdated);
        }
        JobPod last = newest(pods.stream());
        if (last != null || failedPods > 0) {
            Cause cause = last == null || last.crash() == null
                    ? new Cause("PodDeleted", "its pod was deleted")
                    : last.crash();
            return tracked(JobState.RETRYING, last == null ? created : last.created(), cause, null, started, outdated);
        }
        if (succeededPods > 0) {
            return tracked(JobState.RUNNING, created, null, created, true, outdated);
        }
        Cause cause = suspended ? new Cause("Suspended", "the Job is suspended") : refusal;
        return tracked(cause == null ? JobState.PENDING : JobState.STUCK, created, cause, null, false, outdated);
    }

    private static @Nullable JobPod newest(Stream<JobPod> pods) {
        return pods.max(Comparator.comparing(JobPod::created)).orElse(null);
    }

    private TrackedJob tracked(
            JobState state,
            Instant since,
            @Nullable Cause cause,
            @Nullable Instant runningSince,
            boolean started,
            boolean outdated) {
        return new TrackedJob(
                name,
                state,
                created,
                since,
                cause == null ? null : cause.reason(),
                cause == null ? null : cause.detail(env),
                runningSince,
                started,
                outdated);
    }
}
