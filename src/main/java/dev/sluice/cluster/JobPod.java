package dev.sluice.cluster;

import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a Job's state depends on in one of its pods.
 *
 * @param job the uid of its Job
 * @param met the conditions that are True, with the time each became so
 * @param runningSince when the earliest of its main containers started
 * @param started whether any container, init containers included, has ever run
 * @param blocked why it is not starting, if Kubernetes says
 * @param crash why it failed, or why a container is in CrashLoopBackOff
 */
record JobPod(
        String scaledJob,
        String job,
        String uid,
        Phase phase,
        boolean terminating,
        Instant created,
        Map<String, Instant> met,
        @Nullable Instant runningSince,
        boolean started,
        @Nullable Cause blocked,
        @Nullable Cause crash) {

    enum Phase {
        PENDING,
        RUNNING,
        SUCCEEDED,
        FAILED
    }

    /** The reasons for which a container waits on the way to an ordinary start. */
    private static final Set<String> STARTING = Set.of("", "ContainerCreating", "PodInitializing");

    static @Nullable JobPod of(JsonNode pod) {
        JsonNode metadata = pod.path("metadata");
        JsonNode status = pod.path("status");
        String job = metadata.path("ownerReferences")
                .valueStream()
                .filter(owner -> Json.text(owner, "kind").equals("Job"))
                .map(owner -> Json.text(owner, "uid"))
                .findFirst()
                .orElse(null);
        if (job == null) {
            return null;
        }
        Phase phase = switch (Json.text(status, "phase")) {
            case "Running", "Unknown" -> Phase.RUNNING;
            case "Succeeded" -> Phase.SUCCEEDED;
            case "Failed" -> Phase.FAILED;
            default -> Phase.PENDING;
        };
        Instant created = Objects.requireNonNull(Json.time(metadata, "creationTimestamp"));
        Map<String, Instant> met = new HashMap<>();
        for (JsonNode condition : status.path("conditions")) {
            if (Json.isTrue(condition)) {
                met.put(
                        Json.text(condition, "type").intern(),
                        Objects.requireNonNullElse(Json.time(condition, "lastTransitionTime"), created));
            }
        }
        List<JsonNode> containers = Stream.of("initContainerStatuses", "containerStatuses")
                .flatMap(field -> status.path(field).valueStream())
                .toList();
        Instant runningSince = status.path("containerStatuses")
                .valueStream()
                .flatMap(container -> container.path("state").valueStream())
                .map(state -> Json.time(state, "startedAt"))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        boolean started = phase == Phase.RUNNING
                || phase == Phase.SUCCEEDED
                || containers.stream().anyMatch(JobPod::hasRun);
        return new JobPod(
                JobRecord.owner(pod),
                job,
                Json.text(metadata, "uid"),
                phase,
                Json.terminating(pod),
                created,
                Map.copyOf(met),
                runningSince,
                started,
                blocked(pod, containers),
                crash(phase, status, containers));
    }

    private static boolean hasRun(JsonNode container) {
        return container.path("state").has("running")
                || container.path("state").has("terminated")
                || container.path("lastState").has("terminated")
                || container.path("restartCount").asInt(0) > 0;
    }

    private static @Nullable Cause blocked(JsonNode pod, List<JsonNode> containers) {
        if (!Json.text(pod.path("status"), "reason").isEmpty()) {
            return Cause.of(pod.path("status"), "");
        }
        JsonNode scheduled = Json.condition(pod, "PodScheduled");
        if (Json.text(scheduled, "status").equals("False")) {
            return Cause.of(scheduled, "Unschedulable");
        }
        return containers.stream()
                .map(container -> container.path("state").path("waiting"))
                .filter(waiting -> !STARTING.contains(Json.text(waiting, "reason")))
                .findFirst()
                .map(waiting -> Cause.of(waiting, ""))
                .orElse(null);
    }

    private static @Nullable Cause crash(Phase phase, JsonNode status, List<JsonNode> containers) {
        for (JsonNode container : containers) {
            JsonNode state = container.path("state");
            if (Json.text(state.path("waiting"), "reason").equals("CrashLoopBackOff")) {
                return Cause.of(state.path("waiting"), "");
            }
            int exitCode = state.path("terminated").path("exitCode").asInt(0);
            if (phase == Phase.FAILED
                    && exitCode != 0
                    && Json.text(status, "reason").isEmpty()) {
                // A termination message is the container's own output, which may hold anything.
                return new Cause(
                        state.path("terminated").path("reason").asString("Error"),
                        "container " + Json.text(container, "name") + " exited with code " + exitCode);
            }
        }
        return phase == Phase.FAILED ? Cause.of(status, "PodFailed") : null;
    }

    boolean live() {
        return !terminating && phase != Phase.FAILED;
    }

    /** When it began to count as running: once it runs, or with conditions given, once it has met them all. */
    @Nullable
    Instant workingSince(List<String> conditions) {
        if (phase == Phase.SUCCEEDED || (conditions.isEmpty() && phase == Phase.RUNNING)) {
            return runningSince == null ? created : runningSince;
        }
        if (conditions.isEmpty() || !met.keySet().containsAll(conditions)) {
            return null;
        }
        return conditions.stream().map(met::get).max(Comparator.naturalOrder()).orElse(created);
    }
}
