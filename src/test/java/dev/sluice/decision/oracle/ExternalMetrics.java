package dev.sluice.decision.oracle;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.sluice.testkit.Certificates;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.TestNamespace;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;

/** Stands in for KEDA's metrics adapter: serves fixed values as {@code external.metrics.k8s.io}, behind the API server. */
final class ExternalMetrics implements AutoCloseable {

    private static final String VERSION = "external.metrics.k8s.io/v1beta1";

    private final HttpsServer server =
            HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Map<String, BigDecimal> values;

    ExternalMetrics(ControlPlane plane, Map<String, BigDecimal> values) throws IOException {
        this.values = values;
        server.setHttpsConfigurator(
                new HttpsConfigurator(new Certificates().server().sslContext()));
        server.createContext("/apis/" + VERSION, this::answer);
        server.start();
        new TestNamespace(plane, "kube-system")
                .apply("""
                apiVersion: v1
                kind: Service
                metadata: {name: adapter}
                spec: {type: ExternalName, externalName: localhost}
                ---
                apiVersion: apiregistration.k8s.io/v1
                kind: APIService
                metadata: {name: v1beta1.external.metrics.k8s.io}
                spec: {group: external.metrics.k8s.io, version: v1beta1, groupPriorityMinimum: 100, versionPriority: 100,
                  insecureSkipTLSVerify: true, service: {namespace: kube-system, name: adapter, port: %d}}
                """.formatted(server.getAddress().getPort()));
        plane.kubectl(
                "wait", "--for=condition=Available", "--timeout=2m", "apiservice/v1beta1.external.metrics.k8s.io");
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String metric = path.substring(path.lastIndexOf('/') + 1);
        String body = values.containsKey(metric)
                ? """
                {"kind": "ExternalMetricValueList", "apiVersion": "%s", "items": [{"metricName": "%s", "timestamp": "%s", "value": "%s"}]}
                """.formatted(
                        VERSION, metric, Instant.now(), values.get(metric).toPlainString())
                : """
                {"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": "%s",
                 "resources": [{"name": "externalmetrics", "kind": "ExternalMetricValueList", "namespaced": true, "verbs": ["get"]}]}
                """.formatted(VERSION);
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
