package dev.sluice.cluster;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * The Secrets, ConfigMaps or ServiceAccounts that something refers to. Each is fetched when first asked for. A watch that
 * starts from now, and lists nothing, says when to fetch it again; without one, it is fetched every 30 seconds.
 */
public final class Referenced {

    private static final long UNWATCHED_NANOS = Duration.ofSeconds(30).toNanos();

    /** @param follower the watch that was open when it was fetched */
    private record Entry(Optional<Map<String, String>> values, long fetched, Follower follower) {
        boolean current() {
            return follower.open || System.nanoTime() - fetched < UNWATCHED_NANOS;
        }
    }

    private final Connection connection;
    private final ApiKind kind;
    private final Function<JsonNode, Map<String, String>> values;
    private final Map<String, Follower> followers = new ConcurrentHashMap<>();
    private final Cache<String, Entry> kept =
            Caffeine.newBuilder().expireAfterAccess(Duration.ofMinutes(10)).build();

    private Referenced(Connection connection, ApiKind kind, Function<JsonNode, Map<String, String>> values) {
        this.connection = connection;
        this.kind = kind;
        this.values = values;
    }

    public static Referenced secrets(Connection connection) {
        return new Referenced(
                connection,
                ApiKind.SECRET,
                secret -> Json.strings(secret.path("data")).entrySet().stream()
                        .collect(Collectors.toUnmodifiableMap(
                                Map.Entry::getKey,
                                entry -> new String(
                                        Base64.getDecoder().decode(entry.getValue()), StandardCharsets.UTF_8))));
    }

    public static Referenced configMaps(Connection connection) {
        return new Referenced(connection, ApiKind.CONFIG_MAP, map -> Json.strings(map.path("data")));
    }

    public static Referenced serviceAccountAnnotations(Connection connection) {
        return new Referenced(
                connection,
                ApiKind.SERVICE_ACCOUNT,
                account -> Json.strings(account.path("metadata").path("annotations")));
    }

    public String kind() {
        return kind.kind();
    }

    /** Empty when there is no such object. */
    public Optional<Map<String, String>> get(String namespace, String name) {
        String key = Watch.key(namespace, name);
        Entry entry = kept.getIfPresent(key);
        if (entry != null && entry.current()) {
            return entry.values;
        }
        Follower follower = follower(namespace);
        // A change that arrives during the fetch waits for it, then drops its result.
        return kept.asMap()
                .compute(
                        key,
                        (_, present) -> present != null && present.current()
                                ? present
                                : new Entry(
                                        connection
                                                .reads()
                                                .find(kind.path(namespace, name))
                                                .map(values),
                                        System.nanoTime(),
                                        follower))
                .values;
    }

    private Follower follower(String namespace) {
        return followers.compute(
                connection.scope().namespaces().isEmpty() ? "" : namespace,
                (scope, present) ->
                        present != null && (present.open || System.nanoTime() - present.started < UNWATCHED_NANOS)
                                ? present
                                : follow(scope));
    }

    private Follower follow(String namespace) {
        Follower follower = new Follower();
        try {
            // No object has this name, so the list is empty and gives only the version to watch from.
            String now = Json.version(
                    connection.reads().get(kind.path(namespace) + "?limit=1&fieldSelector=metadata.name%3D-"));
            var all = connection.client().genericKubernetesResources(kind.definition());
            follower.open = true;
            (namespace.isEmpty() ? all.inAnyNamespace() : all.inNamespace(namespace))
                    .watch(new ListOptionsBuilder().withResourceVersion(now).build(), follower);
        } catch (ApiException | KubernetesClientException _) {
            follower.open = false;
        }
        return follower;
    }

    private final class Follower implements Watcher<GenericKubernetesResource> {
        private final long started = System.nanoTime();
        private volatile boolean open;

        @Override
        public void eventReceived(Action action, GenericKubernetesResource object) {
            kept.invalidate(Watch.key(
                    object.getMetadata().getNamespace(), object.getMetadata().getName()));
        }

        @Override
        public void onClose(WatcherException cause) {
            open = false;
        }

        @Override
        public void onClose() {
            open = false;
        }
    }
}
