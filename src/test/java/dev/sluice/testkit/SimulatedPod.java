package dev.sluice.testkit;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A pod whose status is written as a kubelet would write it. The real controllers react to it. */
public final class SimulatedPod {
    private final KubernetesClient client;
    private final Pod pod;

    SimulatedPod(KubernetesClient client, Pod pod) {
        this.client = client;
        this.pod = pod;
    }

    /** The pod as it was when it was listed or first seen. */
    public Pod pod() {
        return pod;
    }

    public String name() {
        return pod.getMetadata().getName();
    }

    /** Empty if the pod has no such label. */
    public String label(String key) {
        return pod.getMetadata().getLabels().getOrDefault(key, "");
    }

    public String jobName() {
        return label("job-name");
    }

    /** Running and Ready, since now. */
    public void run() {
        runSince(Duration.ZERO);
    }

    /** Running and Ready for that long already, as a pod must be for its cpu usage to count. */
    public void runSince(Duration age) {
        String since = ago(age);
        write(status("Running", true, since, "running", Map.of("startedAt", since)));
    }

    public void succeed() {
        write(status("Succeeded", false, now(), "terminated", exit(0, "Completed")));
    }

    /** The Job controller makes another pod after 10 s, doubling, until the Job's {@code backoffLimit}. */
    public void fail() {
        write(status("Failed", false, now(), "terminated", exit(1, "Error")));
    }

    public void crashLoop() {
        ObjectNode status = status("Running", false, now(), "waiting", Map.of("reason", "CrashLoopBackOff"));
        status.withArrayProperty("containerStatuses")
                .forEach(container -> ((ObjectNode) container)
                        .put("restartCount", 1)
                        .putPOJO("lastState", Map.of("terminated", exit(1, "Error"))));
        write(status);
    }

    /** Pending with a reason on the pod itself, as a virtual kubelet reports ProviderFailed. */
    public void stick(String reason, String message) {
        write(pending().put("reason", reason).put("message", message));
    }

    /** Pending with containers that wait, for ContainerCreating or ImagePullBackOff. */
    public void waitFor(String reason, String message) {
        write(status("Pending", false, now(), "waiting", Map.of("reason", reason, "message", message)));
    }

    public void unschedulable(String message) {
        ObjectNode status = pending();
        status.putArray("conditions")
                .addObject()
                .put("type", "PodScheduled")
                .put("status", "False")
                .put("reason", "Unschedulable")
                .put("message", message);
        write(status);
    }

    private static ObjectNode pending() {
        return JsonMapper.shared()
                .createObjectNode()
                .put("phase", "Pending")
                .putNull("reason")
                .putNull("message");
    }

    private ObjectNode status(String phase, boolean ready, String since, String state, Map<String, ?> details) {
        ObjectNode status = pending().put("phase", phase).put("startTime", since);
        for (String type : List.of("PodScheduled", "Initialized", "ContainersReady", "Ready")) {
            status.withArrayProperty("conditions")
                    .addObject()
                    .put("type", type)
                    .put("status", ready || !type.endsWith("Ready") ? "True" : "False")
                    .put("lastTransitionTime", since);
        }
        pod.getSpec()
                .getContainers()
                .forEach(container -> status.withArrayProperty("containerStatuses")
                        .addObject()
                        .put("name", container.getName())
                        .put("image", container.getImage())
                        .put("ready", ready)
                        .put("started", state.equals("running"))
                        .putPOJO("state", Map.of(state, details)));
        return status;
    }

    private static Map<String, ?> exit(int code, String reason) {
        return Map.of("exitCode", code, "reason", reason, "startedAt", now(), "finishedAt", now());
    }

    private void write(ObjectNode status) {
        String patch = JsonMapper.shared().writeValueAsString(Map.of("status", status));
        try {
            client.pods()
                    .inNamespace(pod.getMetadata().getNamespace())
                    .withName(name())
                    .subresource("status")
                    .patch(PatchContext.of(PatchType.JSON_MERGE), patch);
        } catch (KubernetesClientException e) {
            // A pod may be deleted at any moment, and then has no status to report.
            if (e.getCode() != 404) {
                throw e;
            }
        }
    }

    private static String now() {
        return ago(Duration.ZERO);
    }

    private static String ago(Duration age) {
        return Instant.now().minus(age).truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
