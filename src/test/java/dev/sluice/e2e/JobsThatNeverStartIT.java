package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static dev.sluice.testkit.Await.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Example;
import dev.sluice.testkit.LocalServiceBus;
import dev.sluice.testkit.SimulatedPod;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An empty queue gets no containers, and keeps none that never started. */
public class JobsThatNeverStartIT extends EndToEnd {
    private final LocalServiceBus bus = closedAfterwards(LocalServiceBus.start());
    private final Example example = Example.named("jobs-that-never-start")
            .set("pollingInterval", 1)
            .replace(
                    "valueFrom: {secretKeyRef: {name: service-bus, key: connection}}",
                    "value: " + bus.connectionString());

    @Test
    void anEmptyQueueGetsNoJobAndItsInlineKeyAppearsNowhere() {
        bus.setQueue("invoices", 0);
        example.applyTo(namespace);
        Scaled invoices = scaledJob("invoices");

        invoices.awaitCondition("Ready", "True");
        eventually(() -> assertThat(bus.requests()).isGreaterThan(4));
        invoices.awaitDecision("Inactive");

        assertThat(requests())
                .noneMatch(request -> request.isWrite() && request.resource().equals("jobs"));
        assertThat(List.of(
                        invoices.manifest().path("status"),
                        invoices.events(),
                        invoices.api(),
                        invoices.decisions(),
                        rig().sluice().log()))
                .allSatisfy(shown -> assertThat(shown.toString()).doesNotContain(LocalServiceBus.KEY));
    }

    @Test
    void stuckJobsShowTheirCauseAndAreWithdrawnWhileTheRunningOneStays() {
        bus.setQueue("invoices", 3);
        example.set("sluice.dev/withdraw-after", "5s").applyTo(namespace);
        Scaled invoices = scaledJob("invoices");
        eventually(() -> assertThat(namespace.pods()).hasSize(3));
        List<SimulatedPod> pods = namespace.pods();

        pods.getFirst().run();
        pods.subList(1, 3).forEach(pod -> pod.stick("ProviderFailed", "The container group quota is exhausted"));
        invoices.awaitJobs(1, "running");
        invoices.awaitJobs(2, "stuck");
        assertThat(invoices.jobs().toString()).contains("ProviderFailed", "The container group quota is exhausted");

        bus.setQueue("invoices", 0);
        invoices.awaitDecision("JobsWithdrawn");
        invoices.awaitJobs(0, "stuck");
        throughout(
                SEVERAL_POLLS,
                () -> assertThat(namespace.jobs())
                        .extracting(job -> job.getMetadata().getName())
                        .containsExactly(pods.getFirst().jobName()));
    }
}
