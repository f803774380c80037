package dev.sluice.control;

import dev.sluice.cluster.Json;
import dev.sluice.decision.Decision;
import dev.sluice.decision.JobCounts;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TrackedJob;
import dev.sluice.history.HistoryUnavailableException;
import dev.sluice.history.SharedState;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;

/**
 * Exchanges live state with the replicas and shards that share the database, so that each serves the same dashboard. It
 * does nothing with the embedded database.
 */
final class Mirror {

    private static final Logger log = LoggerFactory.getLogger(Mirror.class);
    private static final int MOST_JOBS = 500;
    private static final Duration REFRESH = Duration.ofSeconds(30);

    /** By then its publisher is gone, and old state must not pass for live. */
    private static final Duration STALE = Duration.ofMinutes(2);

    /** A resource's state as another replica last saw it. */
    record Snapshot(String shard, Instant published, ResourceView view, List<TrackedJob> jobs) {}

    /** Enough of what was published to tell when it is out of date. */
    private record Sent(
            Instant time,
            String revision,
            int size,
            @Nullable JobCounts jobs,
            Decision decision) {}

    private final SharedState shared;
    private final Registry registry;
    private final String shard;
    private final Map<ResourceId, Sent> sent = new HashMap<>();
    private final Map<ResourceId, Snapshot> received = new ConcurrentHashMap<>();
    private long cursor;

    Mirror(SharedState shared, Registry registry, String shard) {
        this.shared = shared;
        this.registry = registry;
        this.shard = shard;
    }

    /** Publishes what changed here and fetches what changed elsewhere. Called from one thread. */
    void exchange(Instant now) {
        if (!shared.enabled()) {
            return;
        }
        registry.all().forEach(cycle -> publish(cycle, now));
        sent.keySet().removeIf(id -> {
            Cycle<?> cycle = registry.get(id);
            if (cycle == null) {
                shared.remove(id);
            }
            return cycle == null || !cycle.role().decides();
        });
        try {
            SharedState.Changes changes = shared.poll(cursor);
            changes.snapshots().forEach(this::receive);
            cursor = changes.cursor();
        } catch (HistoryUnavailableException e) {
            log.debug("Other replicas' state cannot be fetched: {}", e.getMessage());
        }
        received.values().removeIf(snapshot -> snapshot.published.plus(STALE).isBefore(now));
    }

    private void publish(Cycle<?> cycle, Instant now) {
        Decision decision = cycle.reporter.latest();
        if (decision == null) {
            return;
        }
        Sent last = sent.get(cycle.id());
        Sent next = new Sent(now, cycle.manifest().definition().revision(), cycle.size(), cycle.jobCounts(), decision);
        if (last == null
                || last.time.plus(REFRESH).isBefore(now)
                || !last.revision.equals(next.revision)
                || last.size != next.size
                || !Objects.equals(last.jobs, next.jobs)
                || !decision.repeats(last.decision)) {
            shared.publish(
                    cycle.id(),
                    Json.MAPPER.writeValueAsString(new Snapshot(
                            shard,
                            now,
                            Views.of(cycle, now),
                            LiveFleet.jobsOf(cycle).limit(MOST_JOBS).toList())));
            sent.put(cycle.id(), next);
        }
    }

    private void receive(SharedState.Snapshot snapshot) {
        received.remove(snapshot.id());
        if (snapshot.json() == null) {
            // A shard that lost this resource may withdraw it after this one has published it, which then does so
            // again.
            sent.remove(snapshot.id());
        }
        if (snapshot.json() != null && !sent.containsKey(snapshot.id())) {
            try {
                received.put(snapshot.id(), Json.MAPPER.readValue(snapshot.json(), Snapshot.class));
            } catch (JacksonException e) {
                log.debug("The shared state of {} is from another version of Sluice", snapshot.id(), e);
            }
        }
    }

    @Nullable
    Snapshot get(ResourceId id) {
        return received.get(id);
    }

    /** The resources of other shards. This shard's own are those that its watches show. */
    Stream<Snapshot> foreign() {
        return received.values().stream()
                .filter(snapshot -> !snapshot.shard.equals(shard) && registry.get(snapshot.view.id()) == null);
    }
}
