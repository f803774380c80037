package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static dev.sluice.testkit.Await.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.testkit.Example;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.LocalServiceBus;
import dev.sluice.testkit.LocalSqs;
import dev.sluice.testkit.Ports;
import dev.sluice.testkit.SimulatedPod;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The main job: messages in a queue become Jobs and replicas. */
public class QueueScalingIT extends EndToEnd {
    private final LocalSqs.Queue queue = LocalSqs.shared().queue("work");

    @Test
    void threeMessagesInSqsGiveExactlyThreeJobs() {
        node(pod -> {
            assertThat(queue.take()).isPresent();
            pod.run();
        });
        Example.named("jobs-that-retry")
                .reading(queue)
                .set("pollingInterval", 1)
                .applyTo(namespace);

        queue.send(3);

        // Their messages are in flight now, which SQS still reports and which must not count a second time.
        scaledJob("transcode").awaitJobs(3, "running");
        throughout(SEVERAL_POLLS, () -> assertThat(namespace.jobs()).hasSize(3));
    }

    @Test
    void threeMessagesInServiceBusGiveExactlyThreeJobs() {
        LocalServiceBus bus = closedAfterwards(LocalServiceBus.start());
        bus.setQueue("invoices", 0);
        node(SimulatedPod::run);
        Example.named("jobs-that-never-start")
                .reading(bus)
                .set("pollingInterval", 1)
                .applyTo(namespace);

        bus.add("invoices", 3);

        scaledJob("invoices").awaitJobs(3, "running");
        throughout(SEVERAL_POLLS, () -> assertThat(namespace.jobs()).hasSize(3));
    }

    @Test
    void aDeploymentWakesInOneWriteSaysWhyAndSleepsAfterItsCooldown() {
        List<Integer> sizes = sizesOf("orders");
        Scaled orders = scaledObject("orders");
        Example.named("queue-to-deployment")
                .reading(queue)
                .set("queueLength", "'2'")
                .set("cooldownPeriod", 12)
                .applyTo(namespace);
        orders.awaitCondition("Active", "False");

        queue.send(8);
        eventually(() -> assertThat(sizes).containsExactly(0, 4));
        orders.awaitExplanation("8", "4");
        assertThat(namespace.kubectl("describe", "so", "orders").replaceAll("\\s+", " "))
                .contains(orders.awaitDecision("Woke").path("explanation").asString());

        queue.purge();
        eventually(() -> assertThat(sizes).containsExactly(0, 4, 0));
        assertThat(orders.awaitDecision("Deactivated").path("explanation").asString())
                .contains("cooldown");
        assertThat(requests())
                .filteredOn(request -> request.isWrite() && request.code() == 200)
                .filteredOn(request -> request.resource().startsWith("deployments"))
                .hasSize(2);
    }

    @Test
    @Tag(OWN_CRDS)
    void boundsThatContradictEachOtherAreRefusedWhenApplied() {
        String triggers = "triggers: [" + gauge(0).trigger() + "]";

        assertThatThrownBy(() -> scaledObject("worker").scaling("minReplicaCount: 2", "idleReplicaCount: 3", triggers))
                .hasMessageContaining("idleReplicaCount");
    }

    @Test
    void badManifestsAndDeadSourcesNameTheirCauseWhileTheRestGoOnScaling() {
        LocalGauge gauge = gauge(0);
        List.of("healthy", "bad-formula", "bad-trigger", "dead-source").forEach(name -> namespace.deployment(name, 1));
        String triggers = "triggers: [" + gauge.trigger() + "]";
        scaledObject("healthy").scaling("minReplicaCount: 1", triggers);

        scaledObject("bad-formula")
                .scaling("advanced: {scalingModifiers: {formula: 'typo + 1', target: '1'}}", triggers)
                .awaitCondition("Ready", "False", "formula", "typo");
        scaledObject("bad-trigger")
                .scaling(triggers.replace("targetValue: '1'", "targetValue: many"))
                .awaitCondition("Ready", "False", "metrics-api", "targetValue");
        scaledObject("dead-source")
                .scaling(triggers.replace(gauge.url(), "http://127.0.0.1:" + Ports.free()))
                .awaitCondition("Ready", "False", "metrics-api", "cannot connect");
        scaledObject("no-target").scaling(triggers).awaitCondition("Ready", "False", "Deployment", "no-target");

        gauge.set(3);
        eventually(() -> assertThat(namespace.replicas("healthy")).isEqualTo(3));
        assertThat(List.of("bad-formula", "bad-trigger", "dead-source"))
                .map(namespace::replicas)
                .containsOnly(1);
    }
}
