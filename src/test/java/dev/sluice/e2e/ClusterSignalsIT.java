package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.LocalMetricsApi;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Triggers that read the cluster itself. */
public class ClusterSignalsIT extends EndToEnd {
    @Test
    void cpuAboveItsTargetAddsReplicas() {
        scaleOnCpu("{type: cpu, metricType: Utilization, metadata: {value: '50'}}");

        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(4));
    }

    @Test
    void theOlderSpellingOfTheCpuTypeWorksAndGetsAdvice() {
        Scaled worker = scaleOnCpu("{type: cpu, metadata: {type: Utilization, value: '50'}}");

        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(4));
        eventually(() -> assertThat(worker.api().path("findings").toString()).contains("metricType"));
    }

    @Test
    void aChangeInCountedPodsIsFollowedWithoutWaitingForAPoll() {
        namespace.deployment("worker", 0);
        namespace.deployment("uploader", 0);
        Scaled worker = scaledObject("worker")
                .scaling("triggers: [{type: kubernetes-workload, metadata: {podSelector: app=uploader, value: '2'}}]");
        worker.patch("spec: {pollingInterval: 3600}");
        worker.awaitCondition("Active", "False");

        namespace.kubectl("scale", "deployment/uploader", "--replicas=2");
        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(1));

        namespace.kubectl("scale", "deployment/uploader", "--replicas=6");
        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(3));
    }

    /** Two pods that request 100m each share 200m of work, so a target of 50% needs four. */
    private Scaled scaleOnCpu(String trigger) {
        node(pod -> pod.runSince(Duration.ofMinutes(10)));
        namespace.deployment("worker", 2);
        rig().metrics()
                .report(namespace, _ -> new LocalMetricsApi.Usage(200 / namespace.replicas("worker") + "m", "10Mi"));
        return scaledObject("worker").scaling("minReplicaCount: 1", "triggers: [" + trigger + "]");
    }
}
