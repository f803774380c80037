package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static dev.sluice.testkit.Await.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.SimulatedPod;
import org.junit.jupiter.api.Test;

/** How many Jobs there are when the backlog is not the only thing that counts. */
public class JobLimitsIT extends EndToEnd {
    private final LocalGauge gauge = gauge(2);
    private final String triggers = "triggers: [" + gauge.trigger() + "]";

    @Test
    void aBurstStopsAtTheMaximumAndGoesOnAsJobsFinish() {
        gauge.set(1000);
        Scaled batch =
                scaledJob("batch").runningJobs("maxReplicaCount: 25", "scalingStrategy: {strategy: eager}", triggers);
        eventually(() -> assertThat(namespace.pods()).hasSize(25));
        gauge.awaitCycles(2);
        assertThat(namespace.jobs()).hasSize(25);

        namespace.pods().subList(0, 2).forEach(SimulatedPod::succeed);
        batch.awaitJobs(2, "succeeded");
        gauge.awaitCycles(2);

        assertThat(namespace.jobs()).hasSize(27);
    }

    @Test
    void jobsWhosePodsAQuotaRefusesAreStuckAndNotMultiplied() {
        namespace.kubectl("create", "quota", "no-pods", "--hard=pods=0");
        Scaled batch = scaledJob("batch").runningJobs("scalingStrategy: {strategy: accurate}", triggers);

        batch.awaitJobs(2, "stuck");
        gauge.awaitCycles(2);

        assertThat(batch.jobs().toString()).contains("quota");
        assertThat(namespace.jobs()).hasSize(2);
    }

    @Test
    void aJobThatTheApiServerRefusesIsExplainedAndMadeOnceItIsAllowed() {
        namespace.kubectl("create", "quota", "one-job", "--hard=count/jobs.batch=1");
        Scaled batch = scaledJob("batch").runningJobs(triggers);
        batch.awaitJobs(1, "pending");
        batch.awaitExplanation("one-job");

        namespace.kubectl("delete", "quota", "one-job");

        batch.awaitJobs(2, "pending");
        gauge.awaitCycles(2);
        assertThat(namespace.jobs()).hasSize(2);
    }

    @Test
    void aFailingSourceKeepsTheFallbackNumberOfJobs() {
        gauge.breakDown();
        Scaled batch = scaledJob("batch").runningJobs(triggers);
        batch.awaitCondition("Ready", "False", "500");
        assertThat(namespace.jobs()).isEmpty();

        batch.annotate("sluice.dev/fallback-jobs=3");

        batch.awaitJobs(3, "pending");
        gauge.awaitCycles(2);
        assertThat(namespace.jobs()).hasSize(3);
        assertThat(batch.api().at("/fallback/active").asBoolean()).isTrue();
    }

    @Test
    void aPausedScaledJobKeepsItsJobsAndStartsNoMore() {
        Scaled batch = scaledJob("batch").runningJobs(triggers);
        batch.awaitJobs(2, "pending");
        batch.annotate("autoscaling.keda.sh/paused=true");
        batch.awaitCondition("Paused", "True");

        gauge.set(4);
        throughout(SEVERAL_POLLS, () -> assertThat(namespace.jobs()).hasSize(2));

        batch.annotate("autoscaling.keda.sh/paused=false");
        batch.awaitJobs(4, "pending");
    }
}
