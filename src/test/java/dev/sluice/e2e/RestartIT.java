package dev.sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.SimulatedPod;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tools.jackson.databind.JsonNode;

/** What outlives a kill -9. */
@Execution(ExecutionMode.CONCURRENT)
class RestartIT {
    @Test
    void decisionsSizesAndRunningJobsAreTheSameAfterwards() {
        TestNamespace namespace = ControlPlane.shared().namespace("restart");
        try (var sluice = SluiceProcess.watching(namespace).start();
                var load = new LocalGauge(4);
                var backlog = new LocalGauge(3);
                var _ = namespace.node(SimulatedPod::run)) {
            namespace.deployment("worker", 0);
            Scaled worker = new Scaled(sluice, namespace, "scaledobjects", "worker")
                    .scaling("triggers: [" + load.trigger() + "]");
            Scaled batch = new Scaled(sluice, namespace, "scaledjobs", "batch")
                    .runningJobs("triggers: [" + backlog.trigger() + "]");
            JsonNode woke = worker.awaitDecision("Woke");
            JsonNode created = batch.awaitDecision("JobsCreated");
            batch.awaitJobs(3, "running");
            List<String> jobs = namespace.jobs().stream()
                    .map(job -> job.getMetadata().getUid())
                    .toList();

            sluice.server().kill();
            load.set(0);
            sluice.server().start();

            assertThat(worker.decisions()).contains(woke);
            assertThat(batch.decisions()).contains(created);
            load.awaitCycles(3);
            backlog.awaitCycles(3);
            // The cooldown and the scale-down window have five minutes to run, restart or not.
            assertThat(namespace.replicas("worker")).isEqualTo(4);
            assertThat(namespace.jobs())
                    .extracting(job -> job.getMetadata().getUid())
                    .containsExactlyInAnyOrderElementsOf(jobs);

            backlog.set(4);
            batch.awaitJobs(4, "running");
        }
    }
}
