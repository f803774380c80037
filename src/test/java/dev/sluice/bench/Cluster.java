package dev.sluice.bench;

import dev.sluice.testkit.AuditLog;
import dev.sluice.testkit.ControlPlane;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Loads manifests as plain JSON text, which costs far less than kubectl or typed objects. Resource i is {@code w<i>}. */
final class Cluster {
    static final String DEPLOYMENTS = "apis/apps/v1/namespaces/%s/deployments";
    static final String OBJECTS = "apis/keda.sh/v1alpha1/namespaces/%s/scaledobjects";
    static final String SCALED_JOBS = "apis/keda.sh/v1alpha1/namespaces/%s/scaledjobs";
    static final String AUTHENTICATIONS = "apis/keda.sh/v1alpha1/namespaces/%s/triggerauthentications";
    static final String SECRETS = "api/v1/namespaces/%s/secrets";
    static final String PODS = "api/v1/namespaces/%s/pods";

    private static final int PER_NAMESPACE = 50;
    private static final int LOADERS = 12;

    final ControlPlane plane;

    Cluster(ControlPlane plane) {
        this.plane = plane;
    }

    static String name(int i) {
        return "w" + i;
    }

    static int index(String name) {
        return Integer.parseInt(name.substring(1));
    }

    static String namespace(int i) {
        return "team-" + i / PER_NAMESPACE;
    }

    /** Makes the namespaces of that many resources. */
    void namespaces(int resources) {
        each(Math.ceilDiv(resources, PER_NAMESPACE), n -> plane.namespaceNamed(namespace(n * PER_NAMESPACE)));
    }

    /** Creates an object in resource i's namespace, and gives the answer. */
    String create(String collection, int i, String json) {
        return send("POST", collection.formatted(namespace(i)), "application/json", json);
    }

    void patch(String collection, int i, String json) {
        send("PATCH", collection.formatted(namespace(i)) + "/" + name(i), "application/merge-patch+json", json);
    }

    void delete(String collection, int i) {
        send("DELETE", collection.formatted(namespace(i)) + "/" + name(i), "application/json", "{}");
    }

    /** The contender's requests: the administrator's and the controllers' are not logged. */
    List<AuditLog.Request> requests() {
        return plane.auditLog().requests();
    }

    String requestRate(Usage window) {
        return window.perSecond(requests().stream()
                .filter(request -> window.covers(request.time()))
                .count());
    }

    /** Runs the action for 0 to count - 1, a few at a time. */
    static void each(int count, IntConsumer action) {
        var next = new AtomicInteger();
        try (ExecutorService loaders = Executors.newVirtualThreadPerTaskExecutor()) {
            Runnable loader = () -> {
                for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                    action.accept(i);
                }
            };
            CompletableFuture.allOf(IntStream.range(0, LOADERS)
                            .mapToObj(_ -> CompletableFuture.runAsync(loader, loaders))
                            .toArray(CompletableFuture[]::new))
                    .join();
        }
    }

    private String send(String method, String path, String type, String body) {
        var http = plane.client().getHttpClient();
        var request = http.newHttpRequestBuilder()
                .uri(plane.url() + "/" + path)
                .timeout(2, TimeUnit.MINUTES)
                .method(method, type, body)
                .build();
        var response = http.sendAsync(request, String.class).join();
        if (!response.isSuccessful()) {
            throw new IllegalStateException(method + " " + path + ": " + response.body());
        }
        return response.body();
    }
}
