package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static dev.sluice.testkit.Await.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.LocalGauge;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pauses, failures, deletion and other writers, as they play out against the API server. */
public class ScaledObjectIT extends EndToEnd {
    private final LocalGauge gauge = gauge(4);
    private final String triggers = "triggers: [" + gauge.trigger() + "]";

    @Test
    void pausedReplicasArePutBackWhenSomeoneElseChangesThem() {
        namespace.deployment("worker", 4);
        List<Integer> sizes = sizesOf("worker");
        Scaled worker = scaledObject("worker").scaling(triggers);

        worker.annotate("autoscaling.keda.sh/paused-replicas=0");
        eventually(() -> assertThat(sizes).containsExactly(4, 0));
        worker.awaitCondition("Paused", "True");
        worker.awaitCondition("Ready", "True");

        namespace.kubectl("scale", "deployment/worker", "--replicas=2");
        eventually(() -> assertThat(sizes).containsExactly(4, 0, 2, 0));

        worker.annotate("autoscaling.keda.sh/paused-replicas-");
        eventually(() -> assertThat(sizes).containsExactly(4, 0, 2, 0, 4));
        worker.awaitCondition("Paused", "False");
    }

    @Test
    void aFailingSourceDoesNotKeepATargetBelowItsMinimum() {
        namespace.deployment("worker", 0);
        gauge.breakDown();

        scaledObject("worker").scaling("minReplicaCount: 1", triggers).awaitCondition("Ready", "False", "500");

        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(1));
    }

    @Test
    void fallbackWakesATargetWhoseSourceFails() {
        namespace.deployment("worker", 0);
        List<Integer> sizes = sizesOf("worker");
        gauge.breakDown();

        scaledObject("worker").scaling("fallback: {failureThreshold: 2, replicas: 3}", triggers);

        eventually(() -> assertThat(sizes).containsExactly(0, 3));
    }

    @Test
    void aTargetThatIsDeletedAndMadeAgainIsScaledAgain() {
        namespace.deployment("worker", 1);
        Scaled worker = scaledObject("worker").scaling(triggers);
        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(4));

        namespace.kubectl("delete", "deployment", "worker");
        worker.awaitCondition("Ready", "False", "Deployment");
        namespace.deployment("worker", 0);

        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(4));
        worker.awaitCondition("Ready", "True");
    }

    @Test
    void deletionRestoresTheOriginalCountWhenAskedTo() {
        namespace.deployment("worker", 2);
        Scaled worker = scaledObject("worker").scaling("advanced: {restoreToOriginalReplicaCount: true}", triggers);
        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(4));
        assertThat(worker.manifest().at("/status/originalReplicaCount").asInt()).isEqualTo(2);

        namespace.kubectl("delete", "so", "worker", "--timeout=90s");

        assertThat(namespace.replicas("worker")).isEqualTo(2);
    }

    @Test
    void deletionOtherwiseNeedsNoFinalizerAndLeavesTheSize() {
        namespace.deployment("worker", 2);
        Scaled worker = scaledObject("worker").scaling(triggers);
        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(4));
        assertThat(worker.manifest().at("/metadata/finalizers")).isEmpty();

        namespace.kubectl("delete", "so", "worker");
        eventually(() -> assertThat(rig().sluice()
                        .json("/api/v1/resources?namespace=" + namespace.name())
                        .path("items"))
                .isEmpty());
        gauge.set(7);

        throughout(SEVERAL_POLLS, () -> assertThat(namespace.replicas("worker")).isEqualTo(4));
    }

    @Test
    void aTargetWithSomeoneElsesAutoscalerIsLeftAloneUntilThatGoes() {
        namespace.deployment("worker", 1);
        namespace.kubectl("autoscale", "deployment/worker", "--name=theirs", "--max=5");

        scaledObject("worker").scaling(triggers).awaitCondition("Ready", "False", "theirs");
        throughout(SEVERAL_POLLS, () -> assertThat(namespace.replicas("worker")).isEqualTo(1));

        namespace.kubectl("delete", "hpa", "theirs");
        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(4));
    }

    @Test
    void ofTwoScaledObjectsForOneTargetTheOlderRules() {
        namespace.deployment("worker", 1);
        List<Integer> sizes = sizesOf("worker");
        scaledObject("veteran").scalingTarget("worker", triggers);
        // Creation times are whole seconds, and the newcomer's name sorts first.
        gauge.awaitCycles(2);

        scaledObject("newcomer")
                .scalingTarget("worker", "triggers: [" + gauge(7).trigger() + "]")
                .awaitCondition("Ready", "False", "veteran");
        gauge.awaitCycles(2);
        assertThat(sizes).containsExactly(1, 4);

        namespace.kubectl("delete", "so", "veteran");
        eventually(() -> assertThat(sizes).containsExactly(1, 4, 7));
    }
}
