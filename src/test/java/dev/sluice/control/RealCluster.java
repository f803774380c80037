package dev.sluice.control;

import dev.sluice.cluster.Connection;
import dev.sluice.cluster.PodSets;
import dev.sluice.credentials.KeyedData;
import dev.sluice.decision.PodUsage;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.Signal;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.trigger.ClusterAccess;
import dev.sluice.trigger.Wire;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The controller's own {@link ClusterAccess} on the shared control plane, without a controller. Since no cycle runs to
 * find an owner's target, its pods are taken to be those labelled {@code app=<the owner's name>}.
 */
public final class RealCluster implements ClusterAccess, AutoCloseable {

    /** The way to the API server. */
    public final Wire wire;

    private final KubernetesClient client;
    private final PodSets pods;
    private final ClusterReader reader;
    private final Map<ResourceId, PodSets.Following> followed = new ConcurrentHashMap<>();

    public RealCluster() throws IOException {
        ControlPlane plane = ControlPlane.shared();
        wire = new Wire(URI.create(plane.url()).getPort());
        Config config = Config.fromKubeconfig(plane.kubeconfig().toFile());
        config.setMasterUrl("https://127.0.0.1:" + wire.port() + "/");
        client = Connection.client(config);
        Connection connection = Connection.of(client, List.of(), () -> false);
        pods = new PodSets(connection);
        reader = new ClusterReader(connection, pods, KeyedData.of(connection), new Registry());
    }

    @Override
    public List<PodUsage> podUsage(ResourceId owner, Signal.Resource.Name resource, String container) {
        PodSets.Following following =
                followed.computeIfAbsent(owner, _ -> pods.follow(owner.namespace(), "app=" + owner.name(), () -> {}));
        return following.usage(resource.name().toLowerCase(Locale.ROOT), container);
    }

    @Override
    public Pods watchPods(String namespace, String selector, Runnable changed) {
        return reader.watchPods(namespace, selector, changed);
    }

    @Override
    public List<Endpoint> readyEndpoints(String namespace, String service) {
        return reader.readyEndpoints(namespace, service);
    }

    @Override
    public Optional<String> data(DataKind kind, String namespace, String name, String key) {
        return reader.data(kind, namespace, name, key);
    }

    @Override
    public Map<String, String> serviceAccountAnnotations(String namespace, String serviceAccount) {
        return reader.serviceAccountAnnotations(namespace, serviceAccount);
    }

    @Override
    public String serviceAccountToken(String namespace, String serviceAccount, String audience) {
        return reader.serviceAccountToken(namespace, serviceAccount, audience);
    }

    @Override
    public void close() throws IOException, InterruptedException {
        followed.values().forEach(PodSets.Following::close);
        client.close();
        wire.close();
    }
}
