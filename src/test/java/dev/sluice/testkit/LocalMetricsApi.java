package dev.sluice.testkit;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/**
 * Stands in for metrics-server, which needs kubelets: serves {@code metrics.k8s.io} behind the real API server, with
 * the usage that a test dictates. A control plane can have one.
 */
public final class LocalMetricsApi implements AutoCloseable {
    private static final String VERSION = "metrics.k8s.io/v1beta1";
    private static final Pattern PODS = Pattern.compile("/apis/" + VERSION + "/namespaces/([^/]+)/pods");
    private static final Pattern SELECTOR = Pattern.compile("(?:^|&)labelSelector=([^&]*)");
    private static LocalMetricsApi shared;

    private final ControlPlane plane;
    private final HttpsServer server;
    private final Map<String, Function<Pod, Usage>> usage = new ConcurrentHashMap<>();

    /** Of each container, as Kubernetes quantities. */
    public record Usage(String cpu, String memory) {}

    /** The one on {@link ControlPlane#shared}. */
    public static synchronized LocalMetricsApi shared() {
        if (shared == null) {
            shared = new LocalMetricsApi(ControlPlane.shared());
        }
        return shared;
    }

    public LocalMetricsApi(ControlPlane plane) {
        this.plane = plane;
        try {
            server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setHttpsConfigurator(
                new HttpsConfigurator(new Certificates().server().sslContext()));
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::answer);
        server.start();
        new TestNamespace(plane, "kube-system")
                .apply("""
                apiVersion: v1
                kind: Service
                metadata: {name: metrics-server}
                spec: {type: ExternalName, externalName: localhost}
                ---
                apiVersion: apiregistration.k8s.io/v1
                kind: APIService
                metadata: {name: v1beta1.metrics.k8s.io}
                spec:
                  group: metrics.k8s.io
                  version: v1beta1
                  groupPriorityMinimum: 100
                  versionPriority: 100
                  insecureSkipTLSVerify: true
                  service: {namespace: kube-system, name: metrics-server, port: %d}
                """.formatted(server.getAddress().getPort()));
        plane.kubectl("wait", "--for=condition=Available", "--timeout=2m", "apiservice/v1beta1.metrics.k8s.io");
    }

    /** Every pod of the namespace uses this much. */
    public void report(TestNamespace namespace, String cpu, String memory) {
        report(namespace, _ -> new Usage(cpu, memory));
    }

    /** A pod for which the function gives null has no sample. */
    public void report(TestNamespace namespace, Function<Pod, Usage> perPod) {
        usage.put(namespace.name(), perPod);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            Matcher pods = PODS.matcher(path);
            if (pods.matches()) {
                Matcher selector = SELECTOR.matcher(
                        Objects.toString(exchange.getRequestURI().getRawQuery(), ""));
                String labels = selector.find() ? URLDecoder.decode(selector.group(1), StandardCharsets.UTF_8) : null;
                send(exchange, podMetrics(pods.group(1), labels));
            } else if (path.equals("/apis/" + VERSION)) {
                var resource =
                        Map.of("name", "pods", "kind", "PodMetrics", "namespaced", true, "verbs", List.of("list"));
                send(
                        exchange,
                        Map.of(
                                "kind",
                                "APIResourceList",
                                "apiVersion",
                                "v1",
                                "groupVersion",
                                VERSION,
                                "resources",
                                List.of(resource)));
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        }
    }

    private Map<String, ?> podMetrics(String namespace, String selector) {
        Function<Pod, Usage> perPod = usage.getOrDefault(namespace, _ -> null);
        var items = plane
                .client()
                .pods()
                .inNamespace(namespace)
                .list(new ListOptionsBuilder().withLabelSelector(selector).build())
                .getItems()
                .stream()
                .map(pod -> sample(pod, perPod.apply(pod)))
                .filter(Objects::nonNull)
                .toList();
        return Map.of("kind", "PodMetricsList", "apiVersion", VERSION, "metadata", Map.of(), "items", items);
    }

    private static Map<String, ?> sample(Pod pod, Usage usage) {
        if (usage == null) {
            return null;
        }
        var meta = pod.getMetadata();
        return Map.of(
                "metadata",
                        Map.of("name", meta.getName(), "namespace", meta.getNamespace(), "labels", meta.getLabels()),
                "timestamp", Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                "window", "15s",
                "containers",
                        pod.getSpec().getContainers().stream()
                                .map(container -> Map.of("name", container.getName(), "usage", usage))
                                .toList());
    }

    private static void send(HttpExchange exchange, Object body) throws IOException {
        byte[] bytes = JsonMapper.shared().writeValueAsBytes(body);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
