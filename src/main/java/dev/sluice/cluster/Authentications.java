package dev.sluice.cluster;

import dev.sluice.resource.AuthenticationSpec;
import dev.sluice.resource.AuthenticationStatus;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The TriggerAuthentications and ClusterTriggerAuthentications, and the upkeep of their status. */
public final class Authentications {

    /** The namespace is the empty string for the cluster-wide kind. */
    public record Name(String namespace, String name) {
        public ApiKind kind() {
            return namespace.isEmpty() ? ApiKind.CLUSTER_AUTHENTICATION : ApiKind.AUTHENTICATION;
        }

        @Override
        public String toString() {
            return kind().kind() + " " + name;
        }
    }

    /** What is kept of either kind. Its status names the resources that use it. */
    public record Authentication(
            Name name, String uid, AuthenticationSpec spec, AuthenticationStatus status, boolean finalized) {}

    private final Api api;
    private final Watch<Authentication> namespaced;
    private final Watch<Authentication> clusterWide;

    public Authentications(Connection connection) {
        api = connection.reporting();
        namespaced = connection.watch(
                ApiKind.AUTHENTICATION, connection.scope(), (object, _) -> trim(object), (_, _, _) -> {});
        clusterWide = connection.watch(
                ApiKind.CLUSTER_AUTHENTICATION, connection.scope(), (object, _) -> trim(object), (_, _, _) -> {});
    }

    private static Authentication trim(JsonNode object) {
        return new Authentication(
                new Name(Json.namespace(object), Json.name(object)),
                Json.text(object.path("metadata"), "uid"),
                Json.MAPPER.treeToValue(object.withObjectProperty("spec"), AuthenticationSpec.class),
                Json.MAPPER.treeToValue(object.withObjectProperty("status"), AuthenticationStatus.class),
                Finalizers.of(object).contains(Finalizers.NAME));
    }

    public List<Watch<?>> watches() {
        return List.of(namespaced, clusterWide);
    }

    public @Nullable Authentication get(Name name) {
        return (name.namespace.isEmpty() ? clusterWide : namespaced).get(name.namespace, name.name);
    }

    public List<Authentication> all() {
        return Stream.concat(namespaced.values(), clusterWide.values()).toList();
    }

    /**
     * Releases the finalizer that KEDA left, and lists the object's users in its status.
     *
     * @param users null when this replica cannot see them all
     */
    public void tidy(Authentication authentication, @Nullable AuthenticationStatus users) {
        Name name = authentication.name;
        String path = name.kind().path(name.namespace, name.name);
        if (users != null && !users.equals(authentication.status)) {
            api.setIf(path + "/status", "/metadata/uid", authentication.uid, "/status", users);
        }
        if (authentication.finalized) {
            Finalizers.set(api, path, authentication.uid, false);
        }
    }
}
