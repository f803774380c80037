package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The command against the history that a running Sluice recorded. */
class ReplayIT {

    private static final int DOWN = -1;

    private final AtomicInteger backlog = new AtomicInteger();

    @Test
    void anUnchangedManifestReproducesTheRecordedChangesAcrossFallbackAndARestart() throws IOException {
        TestNamespace namespace = ControlPlane.shared().namespace("replay");
        HttpServer source = source();
        String manifest = """
                apiVersion: keda.sh/v1alpha1
                kind: ScaledObject
                metadata: {name: orders}
                spec:
                  scaleTargetRef: {name: orders}
                  pollingInterval: 1
                  cooldownPeriod: 3
                  fallback: {failureThreshold: 1, replicas: 2}
                  advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleDown: {stabilizationWindowSeconds: 2}}}}
                  triggers:
                    - type: metrics-api
                      metadata: {url: "http://127.0.0.1:%d/", valueLocation: backlog, targetValue: "1"}
                """.formatted(source.getAddress().getPort());
        Path file = Scratch.file("orders.yaml", manifest);
        namespace.deployment("orders", 0);
        try (SluiceProcess sluice = SluiceProcess.watching(namespace).start()) {
            namespace.apply(manifest);
            reach(namespace, 4, 4);
            reach(namespace, DOWN, 2);
            sluice.server().stop();
            sluice.server().start();
            reach(namespace, 3, 3);
            reach(namespace, 0, 0);
            Object[] command = {
                "replay", file, "--server", sluice.url(), "-n", namespace.name(), "--token-file", "-", "-o", "json"
            };

            Await.eventually(() -> {
                Run run = Run.withInput(namespace.plane().accounts().admin().token() + "\n", command);
                List<String> recorded = changes(sluice.json(
                                        "/api/v1/namespaces/" + namespace.name() + "/scaledobjects/orders/decisions")
                                .get("items"))
                        .reversed();

                assertThat(run.err()).isEmpty();
                assertThat(recorded)
                        .anyMatch(change -> change.contains("Fallback"))
                        .last()
                        .asString()
                        .contains("Deactivated");
                assertThat(changes(run.json().get("decisions"))).isEqualTo(recorded);
            });
            assertThat(Run.withInput("not-a-token", command).err()).contains("answered 401");
        } finally {
            source.stop(0);
        }
    }

    private void reach(TestNamespace namespace, int reading, int size) {
        backlog.set(reading);
        Await.until("the size is " + size, () -> namespace.replicas("orders") == size);
    }

    private static List<String> changes(JsonNode decisions) {
        return decisions
                .valueStream()
                .filter(decision -> !decision.get("from").equals(decision.get("to")))
                .map(decision ->
                        decision.get("time") + " " + decision.get("reason") + " " + decision.get("explanation"))
                .toList();
    }

    private HttpServer source() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                int now = backlog.get();
                exchange.sendResponseHeaders(now == DOWN ? 500 : 200, 0);
                exchange.getResponseBody().write(("{\"backlog\": " + now + "}").getBytes(StandardCharsets.UTF_8));
            }
        });
        server.start();
        return server;
    }
}
