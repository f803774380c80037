package dev.sluice.control;

import dev.sluice.cluster.Api;
import dev.sluice.cluster.ApiException;
import dev.sluice.cluster.ApiKind;
import dev.sluice.cluster.Connection;
import dev.sluice.cluster.Json;
import dev.sluice.cluster.PodFacts;
import dev.sluice.cluster.PodSets;
import dev.sluice.cluster.Referenced;
import dev.sluice.credentials.KeyedData;
import dev.sluice.decision.PodUsage;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.Signal;
import dev.sluice.trigger.ClusterAccess;
import dev.sluice.trigger.ReadException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gives triggers what they need of the cluster, with failures in the triggers' terms. */
final class ClusterReader implements ClusterAccess {

    private static final int TOKEN_SECONDS = 3600;

    private final Api api;
    private final PodSets pods;
    private final KeyedData data;
    private final Referenced accounts;
    private final Registry registry;

    ClusterReader(Connection connection, PodSets pods, KeyedData data, Registry registry) {
        this.api = connection.reads();
        this.pods = pods;
        this.data = data;
        this.accounts = Referenced.serviceAccountAnnotations(connection);
        this.registry = registry;
    }

    @Override
    public Pods watchPods(String namespace, String selector, Runnable changed) {
        PodSets.Following following = pods.follow(namespace, selector, changed);
        return new Pods() {
            @Override
            public int count() {
                return (int) unfinished().count();
            }

            @Override
            public int nodes() {
                return (int) unfinished()
                        .map(PodFacts::node)
                        .filter(node -> !node.isEmpty())
                        .distinct()
                        .count();
            }

            private Stream<PodFacts> unfinished() {
                return ask(following::pods).filter(pod -> !pod.phase().equals("Succeeded"));
            }

            @Override
            public void close() {
                following.close();
            }
        };
    }

    @Override
    public List<PodUsage> podUsage(ResourceId owner, Signal.Resource.Name resource, @Nullable String container) {
        PodSets.Following targetPods = registry.get(owner) instanceof ObjectCycle cycle ? cycle.targetPods() : null;
        if (targetPods == null) {
            throw ReadException.source("the target states no selector for its pods");
        }
        return ask(() -> targetPods.usage(resource.name().toLowerCase(Locale.ROOT), container));
    }

    @Override
    public List<Endpoint> readyEndpoints(String namespace, String service) {
        Set<Endpoint> endpoints = new LinkedHashSet<>();
        for (JsonNode slice : ask(() ->
                        api.get(ApiKind.ENDPOINT_SLICE.selecting(namespace, "kubernetes.io/service-name=" + service)))
                .path("items")) {
            for (JsonNode endpoint : slice.path("endpoints")) {
                if (endpoint.path("conditions").path("ready").asBoolean(true)) {
                    // An endpoint's addresses are interchangeable, so the first stands for it.
                    slice.path("ports")
                            .forEach(port -> endpoints.add(new Endpoint(
                                    endpoint.path("addresses").path(0).asString(""),
                                    port.path("port").asInt(0))));
                }
            }
        }
        return List.copyOf(endpoints);
    }

    @Override
    public Optional<String> data(DataKind kind, String namespace, String name, String key) {
        return ask(() -> (kind == DataKind.SECRET ? data.secrets() : data.configMaps()).get(namespace, name))
                .map(values -> values.get(key));
    }

    @Override
    public Map<String, String> serviceAccountAnnotations(String namespace, String serviceAccount) {
        return ask(() -> accounts.get(namespace, serviceAccount))
                .orElseThrow(() -> ReadException.credential(
                        "ServiceAccount " + serviceAccount + " does not exist in namespace " + namespace));
    }

    @Override
    public String serviceAccountToken(String namespace, String serviceAccount, String audience) {
        ObjectNode request =
                Json.object().put("apiVersion", "authentication.k8s.io/v1").put("kind", "TokenRequest");
        request.putObject("spec")
                .put("expirationSeconds", TOKEN_SECONDS)
                .putArray("audiences")
                .add(audience);
        try {
            return Json.text(
                    api.create(ApiKind.SERVICE_ACCOUNT.path(namespace, serviceAccount) + "/token", request)
                            .path("status"),
                    "token");
        } catch (ApiException e) {
            throw ReadException.credential("no token for ServiceAccount " + serviceAccount + ": " + e.getMessage());
        }
    }

    private static <T> T ask(Supplier<T> request) {
        try {
            return request.get();
        } catch (ApiException e) {
            throw ReadException.source(e.getMessage());
        }
    }
}
