package dev.sluice.cluster;

import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.json.JsonMapper;

/**
 * The way to one API server, for the namespaces that this replica watches.
 *
 * @param reads reads that a decision waits for
 * @param scaling writes of replicas and Jobs
 * @param reporting status, events and other writes that can wait
 */
public record Connection(KubernetesClient client, Watch.Scope scope, Api reads, Api scaling, Api reporting) {

    /** How many writes of replicas and Jobs one namespace may have in flight. */
    static final int WRITES_FOR_EACH_NAMESPACE = 16;

    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    public static Connection of(KubernetesClient client, List<String> namespaces, BooleanSupplier mayWrite) {
        // Reads include token requests, which are POSTs but change nothing in the cluster.
        return new Connection(
                client,
                Watch.Scope.of(namespaces),
                new Api(client, new Lane(24, 8), TIMEOUT, () -> true),
                new Api(client, new Lane(3 * WRITES_FOR_EACH_NAMESPACE, WRITES_FOR_EACH_NAMESPACE), TIMEOUT, mayWrite),
                new Api(client, new Lane(4, 4), TIMEOUT, mayWrite));
    }

    /** The kubeconfig's cluster, else the pod's; empty when there is neither. */
    public static Optional<Config> discover() {
        Config config = Config.autoConfigure(null);
        return config.getCurrentContext() != null || System.getenv("KUBERNETES_SERVICE_HOST") != null
                ? Optional.of(config)
                : Optional.empty();
    }

    public static KubernetesClient client(Config config) {
        // Reconnection waits double five times, which keeps them under 5 s.
        config.setWatchReconnectInterval(125);
        // A retry inside the client would be sent without asking whether the Lease is still held.
        config.setRequestRetryBackoffLimit(0);
        config.setUserAgent("sluice");
        // With no other kinds registered, watch events stay untyped and the model's classes are never loaded. Status
        // must be:
        // it is how a watch learns that its version has expired, as after a restart of the API server, and lists again.
        var serialization = new KubernetesSerialization(JsonMapper.builder().build(), false);
        serialization.registerKubernetesResource("v1", "Status", Status.class);
        return new KubernetesClientBuilder()
                .withConfig(config)
                .withHttpClientFactory(new JdkHttpClientFactory())
                .withKubernetesSerialization(serialization)
                .build();
    }

    public <V> Watch<V> watch(ApiKind kind, Watch.Scope within, Watch.Trim<V> trim, Watch.Listener<V> listener) {
        return new Watch<>(client, kind, within, trim, listener);
    }
}
