package dev.sluice.cluster;

import dev.sluice.decision.PodUsage;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Watches the pods that match a selector, for as long as something follows them. Equal selectors share a watch. */
public final class PodSets {

    private static final Duration LISTING = Duration.ofSeconds(3);

    private record Key(String namespace, String selector) {}

    private record Shared(Watch<PodFacts> watch, List<Following> followers) {}

    private final Connection connection;
    private final Map<Key, Shared> sets = new HashMap<>();

    public PodSets(Connection connection) {
        this.connection = connection;
    }

    /** The callback is told when a pod comes, goes, ends or is assigned to a node. */
    public synchronized Following follow(String namespace, String selector, Runnable changed) {
        Key key = new Key(namespace, selector);
        Shared shared = sets.computeIfAbsent(key, this::open);
        Following following = new Following(key, shared, changed);
        shared.followers.add(following);
        return following;
    }

    private Shared open(Key key) {
        List<Following> followers = new CopyOnWriteArrayList<>();
        Watch<PodFacts> watch = connection.watch(
                ApiKind.POD,
                Watch.Scope.of(List.of(key.namespace)).labelled(key.selector),
                (pod, _) -> PodFacts.of(pod),
                (_, before, after) -> {
                    if (before == null
                            || after == null
                            || !before.node().equals(after.node())
                            || after.phase().equals("Succeeded")) {
                        followers.forEach(follower -> follower.changed.run());
                    }
                });
        watch.start();
        return new Shared(watch, followers);
    }

    private synchronized void release(Following following) {
        List<Following> followers = following.shared.followers;
        if (followers.remove(following) && followers.isEmpty()) {
            sets.remove(following.key);
            following.shared.watch.close();
        }
    }

    /** One user's share of a watch. */
    public final class Following implements AutoCloseable {
        private final Key key;
        private final Shared shared;
        private final Runnable changed;

        private Following(Key key, Shared shared, Runnable changed) {
            this.key = key;
            this.shared = shared;
            this.changed = changed;
        }

        public String selector() {
            return key.selector;
        }

        /** Waits for the first list, since half a list would pass for fewer pods. */
        public Stream<PodFacts> pods() {
            Watch<PodFacts> watch = shared.watch;
            long deadline = System.nanoTime() + LISTING.toNanos();
            while (!watch.synced()) {
                Optional<String> problem = watch.problem();
                if (problem.isPresent()
                        || System.nanoTime() - deadline > 0
                        || Thread.currentThread().isInterrupted()) {
                    throw new ApiException(ApiException.NO_ANSWER, problem.orElse("the pods have not been listed yet"));
                }
                LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
            }
            return watch.values();
        }

        /** Each pod's use of cpu or memory, from metrics.k8s.io. A pod lacks a sample if any counted container does. */
        public List<PodUsage> usage(String resource, @Nullable String container) {
            JsonNode metrics = connection
                    .reads()
                    .find(ApiKind.POD_METRICS.selecting(key.namespace, key.selector))
                    .orElseThrow(() -> new ApiException(
                            ApiException.NOT_FOUND,
                            "the cluster does not serve metrics.k8s.io; install metrics-server"));
            Map<String, PodUsage.Sample> samples = new HashMap<>();
            for (JsonNode item : metrics.path("items")) {
                List<JsonNode> counted = item.path("containers")
                        .valueStream()
                        .filter(each ->
                                container == null || Json.text(each, "name").equals(container))
                        .map(each -> each.path("usage"))
                        .toList();
                Instant time = Json.time(item, "timestamp");
                if (time != null && !counted.isEmpty() && counted.stream().allMatch(usage -> usage.has(resource))) {
                    BigDecimal total = counted.stream()
                            .map(usage -> PodFacts.quantity(usage, resource))
                            .reduce(BigDecimal.ZERO, BigDecimal::add);
                    samples.put(Json.name(item), new PodUsage.Sample(total, time, window(item)));
                }
            }
            return pods().filter(pod -> !pod.terminating())
                    .map(pod -> new PodUsage(
                            pod.name(),
                            pod.phase().equals("Pending"),
                            pod.started(),
                            pod.ready(),
                            pod.readyChanged(),
                            pod.request(resource, container),
                            samples.get(pod.name())))
                    .toList();
        }

        @Override
        public void close() {
            release(this);
        }
    }

    private static Duration window(JsonNode metrics) {
        try {
            return io.fabric8.kubernetes.api.model.Duration.parse(
                            metrics.path("window").asString("0s"))
                    .getDuration();
        } catch (java.text.ParseException _) {
            throw new ApiException(ApiException.BAD_REQUEST, "metrics.k8s.io gave a window that is not a duration");
        }
    }
}
