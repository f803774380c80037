package dev.sluice.testkit;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** Other tests take these for granted; a failure here says that the fault is in the kit and not in Sluice. */
class ControlPlaneTest {
    private final ControlPlane plane = ControlPlane.shared();
    private final TestNamespace namespace = plane.namespace("kit");

    @Test
    void theJobControllerCompletesAJobWhosePodTakesAMessage() {
        LocalSqs.Queue queue = LocalSqs.shared().queue("kit");
        queue.send(2);
        try (var _ = namespace.node(pod -> {
            pod.unschedulable("no room");
            pod.stick("ProviderFailed", "no quota");
            pod.waitFor("ImagePullBackOff", "no image");
            pod.crashLoop();
            pod.run();
            queue.take().orElseThrow().release();
            queue.take().orElseThrow().delete();
            pod.succeed();
        })) {
            namespace.kubectl("create", "job", "once", "--image=example.com/app");

            eventually(() -> assertThat(namespace.jobs().getFirst().getStatus().getSucceeded())
                    .isEqualTo(1));
        }
        assertThat(queue.waiting()).isEqualTo(1);
    }

    @Test
    void aTokenMayDoOnlyWhatWasGranted() {
        var account = plane.accounts().serviceAccount(namespace.name(), "reader");
        plane.accounts().grant(account, namespace.name(), "list", "", "pods");

        try (var client = plane.client(account.token())) {
            assertThat(client.pods().inNamespace(namespace.name()).list().getItems())
                    .isEmpty();
            assertThatThrownBy(() -> client.pods().inNamespace("default").list())
                    .hasMessageContaining("forbidden");
        }
    }

    @Test
    void podUsageComesThroughTheApiServer() {
        namespace.deployment("web", 2);
        LocalMetricsApi.shared().report(namespace, "250m", "64Mi");

        eventually(() -> assertThat(
                        plane.client().top().pods().metrics(namespace.name()).getItems())
                .extracting(pod ->
                        pod.getContainers().getFirst().getUsage().get("cpu").toString())
                .containsExactly("250m", "250m"));
    }
}
