package dev.sluice.cluster;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and scales targets. Deployments and StatefulSets come from watches; any other kind is read through /scale. */
public final class Workloads {

    private static final int ATTEMPTS = 5;

    private final Connection connection;
    private final Discovery discovery;
    private final Map<String, Watch<Workload>> watches = new HashMap<>();

    /** What a write or a conflict has shown and the watch has not yet. */
    private final Map<Target, Workload> ahead = new ConcurrentHashMap<>();

    /** @param changed told when a target appears, goes, or has its size or environment changed */
    public Workloads(Connection connection, Discovery discovery, Consumer<Target> changed) {
        this.connection = connection;
        this.discovery = discovery;
        for (ApiKind kind : List.of(ApiKind.DEPLOYMENT, ApiKind.STATEFUL_SET)) {
            watches.put(
                    kind.kind(),
                    connection.watch(
                            kind, connection.scope(), (object, _) -> trim(kind, object), (key, before, after) -> {
                                int slash = key.indexOf('/');
                                Target target = new Target(
                                        key.substring(0, slash), kind.group(), kind.kind(), key.substring(slash + 1));
                                ahead.computeIfPresent(
                                        target,
                                        (_, written) -> after != null && written.isNewerThan(after) ? written : null);
                                if (before == null
                                        || after == null
                                        || before.size() != after.size()
                                        || !before.envDigest().equals(after.envDigest())) {
                                    changed.accept(target);
                                }
                            }));
        }
    }

    private static Workload trim(ApiKind kind, JsonNode object) {
        JsonNode spec = object.path("spec");
        return new Workload(
                kind,
                spec.path("replicas").asInt(0),
                object.path("status").path("readyReplicas").asInt(0),
                selector(spec.path("selector")),
                Json.digest(environment(object)),
                Json.version(object));
    }

    private static String selector(JsonNode selector) {
        List<String> terms = new ArrayList<>();
        selector.path("matchLabels")
                .properties()
                .forEach(label ->
                        terms.add(label.getKey() + "=" + label.getValue().asString()));
        for (JsonNode expression : selector.path("matchExpressions")) {
            String key = Json.text(expression, "key");
            String values = expression
                    .path("values")
                    .valueStream()
                    .map(JsonNode::asString)
                    .collect(Collectors.joining(",", "(", ")"));
            terms.add(
                    switch (Json.text(expression, "operator")) {
                        case "In" -> key + " in " + values;
                        case "NotIn" -> key + " notin " + values;
                        case "Exists" -> key;
                        default -> "!" + key;
                    });
        }
        return String.join(",", terms);
    }

    /** The pod template, cut down to what credentials are taken from. */
    private static JsonNode environment(JsonNode object) {
        JsonNode pod = object.path("spec").path("template").path("spec");
        ObjectNode trimmed = Json.object().put("serviceAccountName", Json.text(pod, "serviceAccountName"));
        ArrayNode containers = trimmed.putArray("containers");
        pod.path("containers")
                .forEach(container ->
                        containers.add(((ObjectNode) container.deepCopy()).retain("name", "env", "envFrom")));
        return trimmed;
    }

    public Collection<Watch<Workload>> watches() {
        return watches.values();
    }

    private @Nullable Watch<Workload> watchOf(Target target) {
        return target.group().equals("apps") ? watches.get(target.kind()) : null;
    }

    public boolean watched(Target target) {
        return watchOf(target) != null;
    }

    /** The target as last seen, with no request; null if it is missing or of a kind that is not watched. */
    public @Nullable Workload cached(Target target) {
        Watch<Workload> watch = watchOf(target);
        // Read in this order, since the watch is updated before the entry that is ahead of it is dropped.
        Workload written = ahead.get(target);
        Workload seen = watch == null ? null : watch.get(target.namespace(), target.name());
        return seen != null && written != null && written.isNewerThan(seen) ? written : seen;
    }

    public Workload read(Target target, String apiVersion) {
        if (watchOf(target) != null) {
            Workload workload = cached(target);
            if (workload == null) {
                throw missing(target);
            }
            return workload;
        }
        ApiKind kind = discovery.find(apiVersion, target.kind(), "scale");
        JsonNode scale = connection.reads().find(scalePath(kind, target)).orElseThrow(() -> missing(target));
        return new Workload(
                kind,
                replicas(scale),
                scale.path("status").path("replicas").asInt(0),
                Json.text(scale.path("status"), "selector"),
                "",
                Json.version(scale));
    }

    /** The target's containers with their environment, and its service account. It is fetched, since few need it. */
    public JsonNode podSpec(Target target, Workload workload) {
        return environment(connection.reads().get(workload.kind().path(target.namespace(), target.name())));
    }

    /**
     * Sets the size, provided that it is still the one that the decision started from.
     *
     * @return false when somebody else changed the size first, so that the decision must be made again
     */
    public boolean scale(Target target, Workload from, int replicas) {
        String path = scalePath(from.kind(), target);
        String version = from.resourceVersion();
        for (int attempt = 1; ; attempt++) {
            ObjectNode scale = Json.object().put("apiVersion", "autoscaling/v1").put("kind", "Scale");
            scale.putObject("metadata")
                    .put("name", target.name())
                    .put("namespace", target.namespace())
                    .put("resourceVersion", version);
            scale.putObject("spec").put("replicas", replicas);
            try {
                note(
                        target,
                        from.resized(replicas, Json.version(connection.scaling().replace(path, scale))));
                return true;
            } catch (ApiException e) {
                if (!e.conflict() || attempt == ATTEMPTS) {
                    throw e;
                }
            }
            // Most conflicts are a controller updating the target's status, which leaves the decision valid.
            JsonNode current = connection.scaling().get(path);
            version = Json.version(current);
            if (replicas(current) != from.size()) {
                note(target, from.resized(replicas(current), version));
                return false;
            }
        }
    }

    private void note(Target target, Workload latest) {
        Workload seen = cached(target);
        if (seen != null && latest.isNewerThan(seen)) {
            ahead.put(target, latest);
        }
    }

    private static int replicas(JsonNode scale) {
        return scale.path("spec").path("replicas").asInt(0);
    }

    private static String scalePath(ApiKind kind, Target target) {
        return kind.path(target.namespace(), target.name()) + "/scale";
    }

    private static ApiException missing(Target target) {
        return new ApiException(ApiException.NOT_FOUND, target + " does not exist in namespace " + target.namespace());
    }
}
