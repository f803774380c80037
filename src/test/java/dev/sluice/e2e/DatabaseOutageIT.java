package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Await;
import dev.sluice.testkit.Command;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.LocalPostgres;
import dev.sluice.testkit.Programs;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** History is lost before scaling is. */
class DatabaseOutageIT {

    private final TestNamespace namespace = ControlPlane.shared().namespace("database");

    /** With the smallest buffer and thirty busy resources, a few seconds are enough to lose records. */
    private final SluiceProcess.Options options =
            SluiceProcess.watching(namespace).set("sluice.history.buffer-size", "64KB");

    @Test
    void scalingGoesOnWhilePostgresIsDown() {
        try (LocalPostgres postgres = LocalPostgres.start();
                var sluice = options.set("spring.datasource.url", postgres.jdbcUrl(postgres.newDatabase()))
                        .set("spring.datasource.username", LocalPostgres.USER)
                        .set("spring.datasource.password", LocalPostgres.PASSWORD)
                        .start()) {
            scalesThrough(sluice, postgres::close, postgres.server()::start);
        }
    }

    /** A limit on file size stands in for a full disk, which only root can make: either way, the kernel refuses the write. */
    @Test
    void scalingGoesOnWhileTheEmbeddedDatabaseCannotBeWritten() {
        try (var sluice = options.start()) {
            Consumer<String> limit = bytes -> Command.run(
                            Programs.required("prlimit", "sudo apt-get install util-linux"),
                            "--pid",
                            sluice.server().pid(),
                            "--fsize=" + bytes + ":")
                    .outputOrThrow();
            scalesThrough(sluice, () -> limit.accept("8192"), () -> limit.accept("unlimited"));
        }
    }

    private void scalesThrough(SluiceProcess sluice, Runnable fault, Runnable repair) {
        try (var gauge = new LocalGauge(2);
                var flapping = new LocalGauge(0)) {
            namespace.deployment("worker", 0);
            IntStream.range(0, 30).forEach(i -> namespace.deployment("other" + i, 0));
            namespace.apply(IntStream.range(0, 30)
                    .mapToObj(i -> """
                    apiVersion: keda.sh/v1alpha1
                    kind: ScaledObject
                    metadata: {name: other%1$d}
                    spec: {pollingInterval: 1, maxReplicaCount: 1, scaleTargetRef: {name: other%1$d}, triggers: [%2$s]}
                    """.formatted(i, flapping.trigger()))
                    .collect(Collectors.joining("---\n")));
            Scaled worker = new Scaled(sluice, namespace, "scaledobjects", "worker")
                    .scaling(
                            "advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleUp: {tolerance: '0', policies: [{type: Pods, value: 99, periodSeconds: 1}]}}}}",
                            "triggers: [" + gauge.trigger() + "]");
            JsonNode woke = worker.awaitDecision("Woke");

            fault.run();
            // Each time that their source fails or recovers, thirty decisions go into the buffer.
            AtomicBoolean broken = new AtomicBoolean();
            Await.patiently().pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
                if (broken.getAndSet(!broken.get())) {
                    flapping.set(0);
                } else {
                    flapping.breakDown();
                }
                assertThat(sluice.get("/actuator/prometheus")
                                .body()
                                .lines()
                                .filter(line -> line.startsWith("sluice_history_dropped_total{record=\"decision")))
                        .singleElement()
                        .asString()
                        .doesNotEndWith(" 0.0");
            });
            for (int size = 7; size < 10; size++) {
                int expected = size;
                gauge.set(size);
                eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(expected));
            }
            eventually(() -> assertThat(history(sluice)).isEqualTo("DOWN"));
            assertThat(Http.get(sluice.url() + "/actuator/health/readiness").statusCode())
                    .isEqualTo(200);
            assertThat(worker.api().path("current").asInt()).isEqualTo(9);

            repair.run();
            eventually(() -> assertThat(history(sluice))
                    .as(() -> sluice.get("/actuator/health").body())
                    .isEqualTo("UP"));
            gauge.set(12);
            eventually(() -> assertThat(worker.decisions())
                    .contains(woke)
                    .anyMatch(decision -> decision.path("to").asInt() == 12));
            eventually(() -> assertThat(
                            sluice.json("/api/v1/namespaces/" + namespace.name() + "/scaledobjects/worker/series")
                                    .path("gaps")
                                    .toString())
                    .containsIgnoringCase("dropped"));
        }
    }

    private static String history(SluiceProcess sluice) {
        return JsonMapper.shared()
                .readTree(sluice.get("/actuator/health").body())
                .at("/components/history/status")
                .asString("");
    }
}
