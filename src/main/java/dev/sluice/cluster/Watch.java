package dev.sluice.cluster;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.ItemStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/**
 * Informers for one kind that keep only a trimmed value of each object. Objects arrive untyped, so one that Sluice cannot
 * make sense of costs that object alone and never the watch.
 */
public final class Watch<V> implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Watch.class);

    /** Bounds how many whole objects are in memory at once while listing. */
    private static final long PAGE = 250;

    private static final Duration RECONNECTING = Duration.ofSeconds(10);

    /** Which objects to watch. No namespaces means all; an empty selector selects everything. */
    public record Scope(List<String> namespaces, String labels, Map<String, String> fields) {
        public static Scope of(List<String> namespaces) {
            return new Scope(namespaces, "", Map.of());
        }

        public Scope labelled(String selector) {
            return new Scope(namespaces, selector, fields);
        }

        public Scope where(Map<String, String> values) {
            return new Scope(namespaces, labels, values);
        }
    }

    /** Gives what is kept of an object, or null to keep nothing. It may reuse parts of the value kept so far. */
    public interface Trim<V> {
        @Nullable
        V apply(JsonNode object, @Nullable V previous);
    }

    /** Told of each change to a kept value, on the watch's own thread, so it must not block. */
    public interface Listener<V> {
        void changed(String key, @Nullable V before, @Nullable V after);
    }

    private final ApiKind kind;
    private final Trim<V> trim;
    private final Listener<V> listener;
    private final List<Part> parts = new ArrayList<>();
    private volatile @Nullable String failure;
    private volatile long lastLive = System.nanoTime();

    public Watch(KubernetesClient client, ApiKind kind, Scope scope, Trim<V> trim, Listener<V> listener) {
        this.kind = kind;
        this.trim = trim;
        this.listener = listener;
        for (String namespace : kind.namespaced() && !scope.namespaces().isEmpty() ? scope.namespaces() : List.of("")) {
            var all = client.genericKubernetesResources(kind.definition());
            var selected = (namespace.isEmpty() ? all.inAnyNamespace() : all.inNamespace(namespace))
                    .withFields(scope.fields());
            if (!scope.labels().isEmpty()) {
                selected = selected.withLabelSelector(scope.labels());
            }
            Part part = new Part(selected.withLimit(PAGE).runnableInformer(0));
            part.informer.removeNamespaceIndex().itemStore(part).exceptionHandler((_, cause) -> {
                failure = describe(cause, client.getMasterUrl().toString());
                return true;
            });
            parts.add(part);
        }
    }

    public static String key(String namespace, String name) {
        return namespace + "/" + name;
    }

    public void start() {
        parts.forEach(part -> part.informer.start());
    }

    public @Nullable V get(String namespace, String name) {
        String key = key(namespace, name);
        for (Part part : parts) {
            V value = part.values.get(key);
            if (value != null) {
                return value;
            }
        }
        return null;
    }

    public Stream<V> values() {
        return parts.stream().flatMap(part -> part.values.values().stream());
    }

    /** Whether the first list is complete. */
    public boolean synced() {
        return parts.stream().allMatch(part -> part.informer.hasSynced());
    }

    /** Whether changes are arriving now. */
    public boolean live() {
        return parts.stream().allMatch(part -> part.informer.isWatching());
    }

    /** Why the watch is not live, and what to do about it. Meant to be asked often. */
    public Optional<String> problem() {
        long now = System.nanoTime();
        if (live()) {
            failure = null;
            lastLive = now;
        }
        // A broken watch reconnects without telling, which routinely takes a moment.
        boolean away = failure == null && synced() && now - lastLive > RECONNECTING.toNanos();
        return away
                ? Optional.of("The watch on " + kind.plural() + " has lost the API server.")
                : Optional.ofNullable(failure);
    }

    @Override
    public void close() {
        parts.forEach(part -> part.informer.stop());
    }

    private String describe(Throwable failed, String server) {
        int code = 0;
        for (Throwable cause = failed; cause != null && code <= 0; cause = cause.getCause()) {
            code = cause instanceof KubernetesClientException refusal ? refusal.getCode() : 0;
        }
        if (code == ApiException.NOT_FOUND && kind.group().equals("keda.sh")) {
            return "The keda.sh CRDs are not installed. Install them with: java -jar sluice.jar crds | kubectl apply --server-side -f -";
        }
        return switch (code) {
            case 401 ->
                "The API server at " + server
                        + " refused Sluice's credentials. Check KUBECONFIG or the service account.";
            case 403 ->
                "Sluice may not list and watch " + kind.plural()
                        + ". Grant that to its user, or limit Sluice with sluice.namespaces.";
            case 400 -> "The API server refused to list " + kind.plural() + ": " + Api.rootCause(failed);
            default ->
                "The API server at " + server + " cannot be reached ("
                        + (code > 0 ? "it answered " + code : Api.rootCause(failed))
                        + "). Check that the cluster is up and that KUBECONFIG names it.";
        };
    }

    /** One informer and its store. The informer needs only keys back, to find what a relist no longer shows. */
    private final class Part implements ItemStore<GenericKubernetesResource> {
        private final SharedIndexInformer<GenericKubernetesResource> informer;
        private final Map<String, V> values = new ConcurrentHashMap<>();

        Part(SharedIndexInformer<GenericKubernetesResource> informer) {
            this.informer = informer;
        }

        @Override
        public String getKey(GenericKubernetesResource object) {
            return key(
                    Objects.requireNonNullElse(object.getMetadata().getNamespace(), ""),
                    object.getMetadata().getName());
        }

        @Override
        public @Nullable GenericKubernetesResource put(String key, GenericKubernetesResource object) {
            object.getMetadata().setManagedFields(null);
            try {
                keep(key, trim.apply(Json.MAPPER.valueToTree(object), values.get(key)));
            } catch (RuntimeException e) {
                // The exception's text could quote the object, which may be a Secret.
                log.warn(
                        "Ignoring a change to {} {}: {}",
                        kind.kind(),
                        key,
                        e.getClass().getName());
            }
            return null;
        }

        @Override
        public @Nullable GenericKubernetesResource remove(String key) {
            keep(key, null);
            return null;
        }

        private void keep(String key, @Nullable V after) {
            V before = after == null ? values.remove(key) : values.put(key, after);
            if (!Objects.equals(before, after)) {
                listener.changed(key, before, after);
            }
        }

        @Override
        public GenericKubernetesResource get(String key) {
            ObjectMeta metadata = new ObjectMeta();
            metadata.setNamespace(key.substring(0, key.indexOf('/')));
            metadata.setName(key.substring(key.indexOf('/') + 1));
            GenericKubernetesResource stub = new GenericKubernetesResource();
            stub.setMetadata(metadata);
            return stub;
        }

        @Override
        public Stream<String> keySet() {
            return values.keySet().stream();
        }

        @Override
        public Stream<GenericKubernetesResource> values() {
            return keySet().map(this::get);
        }

        @Override
        public int size() {
            return values.size();
        }

        @Override
        public boolean isFullState() {
            return false;
        }
    }
}
