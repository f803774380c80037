package dev.sluice.control;

import dev.sluice.cluster.PodFacts;
import dev.sluice.cluster.PodSets;
import dev.sluice.cluster.Target;
import dev.sluice.cluster.Workload;
import dev.sluice.decision.MetricType;
import dev.sluice.decision.ReplicaPolicy;
import dev.sluice.decision.Signal;
import dev.sluice.decision.TriggerPolicy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a ScaledObject needs of its target's pods. Most need nothing, and then nothing is watched or fetched. */
final class TargetPods {

    private record Fetched(Target target, String digest, long time, JsonNode podSpec) {}

    private volatile PodSets.@Nullable Following following;
    private @Nullable Fetched fetched;

    /** Follows the pods for cpu and memory, and for a Value metric on a kind that does not report its ready pods. */
    void follow(Services services, Target target, Workload workload, ReplicaPolicy policy) {
        boolean needed = policy.modifiers() != null
                && policy.modifiers().metricType() == MetricType.VALUE
                && !workload.watched();
        for (TriggerPolicy trigger : policy.triggers()) {
            needed |= trigger.signal() instanceof Signal.Resource
                    || (trigger.metricType() == MetricType.VALUE && !workload.watched());
        }
        String selector = needed && !policy.paused() ? workload.selector() : "";
        PodSets.Following present = following;
        if (!selector.equals(present == null ? "" : present.selector())) {
            close();
            following = selector.isEmpty() ? null : services.pods().follow(target.namespace(), selector, () -> {});
        }
    }

    PodSets.@Nullable Following following() {
        return following;
    }

    int ready(Workload workload) {
        PodSets.Following pods = following;
        return pods == null || workload.watched()
                ? workload.ready()
                : (int) pods.pods().filter(PodFacts::runningAndReady).count();
    }

    /** The pod template, fetched again when the watch shows a change, or by age when there is no watch. */
    synchronized JsonNode spec(Services services, Target target, Workload workload, Duration unwatchedAge) {
        long now = System.nanoTime();
        if (fetched == null
                || !fetched.target.equals(target)
                || !fetched.digest.equals(workload.envDigest())
                || (!workload.watched() && now - fetched.time > unwatchedAge.toNanos())) {
            fetched = new Fetched(
                    target, workload.envDigest(), now, services.workloads().podSpec(target, workload));
        }
        return fetched.podSpec;
    }

    void close() {
        PodSets.Following present = following;
        if (present != null) {
            present.close();
            following = null;
        }
    }
}
