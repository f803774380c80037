package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static dev.sluice.testkit.Await.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

@Execution(ExecutionMode.CONCURRENT)
class ApiServerOutageIT {

    @Test
    void scalingResumesSoonAfterAMinuteWithoutTheApiServer() {
        try (ControlPlane plane = ControlPlane.options().start();
                var sluice = SluiceProcess.on(plane).start();
                var gauge = new LocalGauge(1)) {
            TestNamespace namespace = plane.namespace("outage");
            namespace.deployment("worker", 1);
            new Scaled(sluice, namespace, "scaledobjects", "worker")
                    .scaling("triggers: [" + gauge.trigger() + "]")
                    .awaitCondition("Active", "True");
            new Scaled(sluice, namespace, "scaledjobs", "batch").runningJobs("triggers: [" + gauge.trigger() + "]");
            eventually(() -> assertThat(namespace.jobs()).hasSize(1));

            plane.apiServer().kill();
            gauge.set(4);
            throughout(
                    Duration.ofMinutes(1),
                    () -> assertThat(Http.get(sluice.url() + "/actuator/health/readiness")
                                    .statusCode())
                            .isEqualTo(200));
            plane.apiServer().start();
            Instant back = Instant.now();

            eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(4));
            eventually(() -> assertThat(namespace.jobs()).hasSize(4));
            assertThat(Duration.between(back, Instant.now())).isLessThan(Duration.ofSeconds(10));
            assertThat(sluice.log()).contains("keeps trying").doesNotContain("\tat ");
            assertThat(sluice.log().lines().count()).isLessThan(30);
        }
    }
}
