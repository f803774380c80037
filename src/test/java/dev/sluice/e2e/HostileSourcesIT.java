package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Sources that hang, drip or flood share a host and port with one that works. */
class HostileSourcesIT {

    private static final int EACH = 15;

    private final AtomicInteger healthyReads = new AtomicInteger();
    private final AtomicInteger hangingReads = new AtomicInteger();

    @Test
    void theyFailWithTheirCauseAndHoldUpNoOtherResource() throws IOException {
        TestNamespace namespace = ControlPlane.shared().namespace("hostile");
        HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200, "/", this::answer);
        server.setExecutor(Thread::startVirtualThread);
        server.start();
        // A heap that one whole answer would nearly fill, and running out of it ends the process.
        try (var sluice = SluiceProcess.watching(namespace)
                .jvm("-XX:TieredStopAtLevel=1", "-Xmx160m", "-XX:+ExitOnOutOfMemoryError")
                .start()) {
            StringBuilder manifests = new StringBuilder();
            for (String kind : List.of("hang", "drip", "flood", "healthy")) {
                for (int i = 0; i < (kind.equals("healthy") ? 1 : EACH); i++) {
                    namespace.deployment(kind + i, 1);
                    manifests.append("""
                            ---
                            apiVersion: keda.sh/v1alpha1
                            kind: ScaledObject
                            metadata: {name: %1$s}
                            spec:
                              pollingInterval: 1
                              scaleTargetRef: {name: %1$s}
                              triggers:
                              - type: metrics-api
                                metadata: {url: 'http://127.0.0.1:%2$d/%1$s', valueLocation: value, targetValue: '1', timeout: 8s}
                            """.formatted(kind + i, server.getAddress().getPort()));
                }
            }
            namespace.apply(manifests.toString());

            Function<String, Scaled> object = name -> new Scaled(sluice, namespace, "scaledobjects", name);
            object.apply("hang0").awaitCondition("Ready", "False", "8 s");
            object.apply("drip0").awaitCondition("Ready", "False", "8 s");
            object.apply("flood0").awaitCondition("Ready", "False", "larger than");
            eventually(() -> assertThat(namespace.replicas("healthy0")).isEqualTo(3));

            // Were it waiting its turn behind them, it would be read once for each of their rounds.
            int healthyBefore = healthyReads.get();
            int hangingBefore = hangingReads.get();
            Await.until("a whole round of hanging reads", () -> hangingReads.get() > hangingBefore + EACH);
            assertThat(healthyReads.get() - healthyBefore).isGreaterThanOrEqualTo(6);
            assertThat(object.apply("healthy0")
                            .api()
                            .at("/triggers/0/lastError")
                            .asString(""))
                    .isEmpty();
            assertThat(namespace.replicas("flood0")).isEqualTo(1);
        } finally {
            server.stop(0);
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        String kind = exchange.getRequestURI().getPath().replaceAll("[/\\d]", "");
        try (exchange) {
            if (kind.equals("hang")) {
                hangingReads.incrementAndGet();
                Thread.sleep(Duration.ofSeconds(12));
            }
            exchange.sendResponseHeaders(200, 0);
            var body = exchange.getResponseBody();
            byte[] spaces = " ".repeat(kind.equals("flood") ? 1 << 20 : 1).getBytes(StandardCharsets.UTF_8);
            for (int i = 0; i < 100 && !kind.equals("healthy"); i++) {
                body.write(spaces);
                body.flush();
                Thread.sleep(kind.equals("drip") ? 200 : 20);
            }
            healthyReads.addAndGet(kind.equals("healthy") ? 1 : 0);
            body.write("{\"value\": 3}".getBytes(StandardCharsets.UTF_8));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
