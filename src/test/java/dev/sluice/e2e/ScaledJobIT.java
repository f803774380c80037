package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.SimulatedPod;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What edits and time do to the Jobs of a ScaledJob. */
public class ScaledJobIT extends EndToEnd {
    private static final String NEW_IMAGE =
            "spec: {jobTargetRef: {template: {spec: {containers: [{name: main, image: 'example.com/app:2'}]}}}}";

    private final LocalGauge gauge = gauge(3);
    private final String triggers = "triggers: [" + gauge.trigger() + "]";

    @Test
    void editingTheMaximumKeepsTheRunningJobsEvenUnderAnImmediateRollout() {
        node(SimulatedPod::run);
        Scaled batch = scaledJob("batch").runningJobs("rollout: {strategy: immediate}", triggers);
        batch.awaitJobs(3, "running");
        List<String> before = jobNames();

        batch.patch("spec: {maxReplicaCount: 20}");
        gauge.awaitCycles(3);

        assertThat(jobNames()).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void aNewTemplateReplacesTheJobsThatHaveNotStartedAndLetsTheOthersFinish() {
        Scaled batch = scaledJob("batch").runningJobs(triggers);
        eventually(() -> assertThat(namespace.pods()).hasSize(3));
        SimulatedPod started = namespace.pods().getFirst();
        started.run();
        batch.awaitJobs(1, "running");

        batch.patch(NEW_IMAGE);

        eventually(() -> assertThat(versions()).containsExactlyInAnyOrder("1", "2", "2"));
        assertThat(jobNames()).contains(started.jobName());
    }

    @Test
    @Tag(OWN_CRDS)
    void theOlderNameForAnImmediateRolloutReplacesWorkingJobsAndGetsAdvice() {
        node(SimulatedPod::run);
        Scaled batch = scaledJob("batch").runningJobs("rollout: {strategy: default}", triggers);
        batch.awaitJobs(3, "running");

        batch.patch(NEW_IMAGE);

        eventually(() -> assertThat(versions()).containsExactly("2", "2", "2"));
        assertThat(batch.api().path("findings").toString()).contains("immediate");
    }

    @Test
    void theOlderFieldForAGradualRolloutKeepsEveryJobAndGetsAdvice() {
        Scaled batch = scaledJob("batch").runningJobs("rolloutStrategy: gradual", triggers);
        batch.awaitJobs(3, "pending");

        batch.patch(NEW_IMAGE);
        gauge.awaitCycles(2);
        gauge.set(4);

        eventually(() -> assertThat(versions()).containsExactlyInAnyOrder("1", "1", "1", "2"));
        assertThat(batch.api().path("findings").toString()).contains("rolloutStrategy");
    }

    @Test
    void historyLimitsKeepTheJobsThatFinishedLast() {
        gauge.set(4);
        Scaled batch =
                scaledJob("batch").runningJobs("successfulJobsHistoryLimit: 1", "failedJobsHistoryLimit: 1", triggers);
        eventually(() -> assertThat(namespace.pods()).hasSize(4));
        List<SimulatedPod> pods = namespace.pods();
        gauge.set(0);
        gauge.awaitCycles(1);

        pods.get(2).succeed();
        pods.get(3).fail();
        batch.awaitJobs(1, "succeeded");
        batch.awaitJobs(1, "failed");
        // Finishing times are whole seconds.
        gauge.awaitCycles(2);
        pods.get(0).succeed();
        pods.get(1).fail();

        eventually(() -> assertThat(jobNames())
                .containsExactlyInAnyOrder(pods.get(0).jobName(), pods.get(1).jobName()));
    }

    @Test
    void jobsCarryKedasLabelsAndGoWithTheirScaledJob() {
        scaledJob("batch").runningJobs("maxReplicaCount: 2", triggers).awaitJobs(2, "pending");
        assertThat(namespace.jobs()).hasSize(2).allSatisfy(job -> {
            assertThat(job.getMetadata().getLabels()).containsEntry("scaledjob.keda.sh/name", "batch");
            assertThat(job.getSpec().getTemplate().getMetadata().getLabels())
                    .containsEntry("scaledjob.keda.sh/name", "batch");
        });

        namespace.kubectl("delete", "sj", "batch");

        eventually(() -> assertThat(namespace.jobs()).isEmpty());
    }

    private List<String> jobNames() {
        return namespace.jobs().stream().map(job -> job.getMetadata().getName()).toList();
    }

    private List<String> versions() {
        return namespace.jobs().stream()
                .map(job -> job.getSpec()
                        .getTemplate()
                        .getSpec()
                        .getContainers()
                        .getFirst()
                        .getImage())
                .map(image -> image.substring(image.indexOf(':') + 1))
                .toList();
    }
}
