package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.AuditLog;
import dev.sluice.testkit.LocalGauge;
import io.fabric8.kubernetes.api.model.Event;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What Sluice writes to the cluster about a resource, and that it writes nothing when there is no news. */
public class StatusIT extends EndToEnd {
    private final LocalGauge gauge = gauge(3);
    private final String triggers = "triggers: [" + gauge.trigger() + "]";

    @Test
    void statusHasTheFieldsAndColumnsThatKedasUsersRead() {
        namespace.deployment("worker", 0);
        Scaled worker = scaledObject("worker")
                .scaling("maxReplicaCount: 7", "fallback: {failureThreshold: 3, replicas: 2}", triggers);
        worker.awaitCondition("Active", "True");

        JsonNode status = worker.manifest().path("status");
        assertThat(status.path("scaleTargetKind").asString()).isEqualTo("apps/v1.Deployment");
        assertThat(status.at("/scaleTargetGVKR/resource").asString()).isEqualTo("deployments");
        assertThat(status.path("lastActiveTime").asString()).matches("\\d{4}-.*Z");
        assertThat(status.path("health").findValuesAsString("status")).containsExactly("Happy");
        assertThat(worker.condition("Ready").path("reason").asString()).isEqualTo("ScaledObjectReady");
        assertThat(worker.condition("Active").path("reason").asString()).isEqualTo("ScalerActive");
        assertThat(namespace.kubectl("get", "so", "worker", "--no-headers").split("\\s+"))
                .containsSubsequence(
                        "worker", "apps/v1.Deployment", "worker", "7", "True", "True", "False", "False", "metrics-api");
    }

    @Test
    void eventsTellOfAChangeOfSizeAndOnceOfAFailure() {
        namespace.deployment("worker", 0);
        Scaled worker = scaledObject("worker").scaling(triggers);
        String explanation = worker.awaitDecision("Woke").path("explanation").asString();
        eventually(() -> assertThat(worker.events())
                .extracting(Event::getMessage)
                .anyMatch(message -> message.contains(explanation)));

        gauge.breakDown();
        gauge.awaitCycles(5);

        eventually(() -> assertThat(worker.events())
                .filteredOn(event -> event.getType().equals("Warning"))
                .singleElement()
                .satisfies(event -> assertThat(event.getMessage()).contains("500")));
    }

    @Test
    void anUnchangedFleetCostsTheApiServerNothing() {
        LocalGauge wavering = gauge(2.5);
        namespace.deployment("busy", 3);
        namespace.deployment("wavering", 3);
        namespace.deployment("asleep", 0);
        List<Scaled> fleet = List.of(
                scaledObject("busy").scaling(triggers),
                scaledObject("wavering").scaling("triggers: [" + wavering.trigger() + "]"),
                scaledObject("asleep").scaling("triggers: [" + gauge(0).trigger() + "]"),
                scaledJob("batch").runningJobs(triggers));
        fleet.forEach(resource -> resource.awaitCondition("Ready", "True"));
        fleet.getLast().awaitJobs(3, "pending");
        gauge.awaitCycles(6);
        List<AuditLog.Request> settled = requests();

        for (double reading : List.of(2.4, 2.6, 2.3)) {
            wavering.set(reading);
            wavering.awaitCycles(2);
        }

        assertThat(settled).isNotEmpty();
        assertThat(requests().stream().skip(settled.size())).isEmpty();
    }
}
