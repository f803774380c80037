package dev.sluice.cluster;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** Finds the path of a kind that a manifest names. Answers are kept briefly, so that a new CRD is soon found. */
public final class Discovery {

    private final Api api;
    private final Cache<String, Optional<JsonNode>> groups = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(15))
            .maximumSize(1000)
            .build();
    private final Map<String, ApiKind> found = new ConcurrentHashMap<>();

    public Discovery(Connection connection) {
        this.api = connection.reads();
    }

    /** A namespaced kind, with the given subresource unless that is empty. */
    public ApiKind find(String apiVersion, String kind, String subresource) {
        String key = apiVersion + " " + kind + " " + subresource;
        ApiKind known = found.get(key);
        if (known == null) {
            known = look(apiVersion, kind, subresource);
            found.put(key, known);
        }
        return known;
    }

    private ApiKind look(String apiVersion, String kind, String subresource) {
        String group = Target.group(apiVersion);
        String version = apiVersion.substring(apiVersion.indexOf('/') + 1);
        JsonNode resources = groups.get(ApiKind.root(group, version), api::find)
                .orElseGet(Json::object)
                .path("resources");
        JsonNode resource = resources
                .valueStream()
                .filter(r -> Json.text(r, "kind").equals(kind)
                        && !Json.text(r, "name").contains("/"))
                .findFirst()
                .orElseThrow(() -> new ApiException(
                        ApiException.NOT_FOUND, "the cluster has no kind " + kind + " in " + apiVersion));
        String plural = Json.text(resource, "name");
        // A tenant's reach ends at the namespace.
        if (!resource.path("namespaced").asBoolean(false)) {
            throw new ApiException(ApiException.BAD_REQUEST, kind + " is not a namespaced kind");
        }
        if (!subresource.isEmpty()
                && resources.valueStream().noneMatch(r -> Json.text(r, "name").equals(plural + "/" + subresource))) {
            throw new ApiException(ApiException.BAD_REQUEST, kind + " has no /" + subresource + " subresource");
        }
        return new ApiKind(group, version, kind, plural, true);
    }
}
