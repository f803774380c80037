package dev.sluice.cluster;

import dev.sluice.threads.Threads;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Holds a Lease, or waits for it. Clocks of different machines are never compared: a standby takes the Lease when it has
 * seen it unchanged for its whole duration, and the holder stops writing earlier than that, counted from when it sent its
 * last renewal. So a holder that was frozen finds its time used up before it can write again.
 */
public final class Leadership implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Leadership.class);
    private static final Duration DURATION = Duration.ofSeconds(6);
    private static final Duration WRITE_WINDOW = Duration.ofSeconds(5);
    private static final Duration RENEW_EVERY = Duration.ofSeconds(2);
    private static final Duration LOOK_EVERY = Duration.ofMillis(500);
    private static final DateTimeFormatter MICRO_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSS'Z'").withZone(ZoneOffset.UTC);

    private final Api api;
    private final String namespace;
    private final String name;
    private final String identity;
    private final Thread thread = Threads.daemon("lease").newThread(() -> Vital.run(this::run));
    private final CountDownLatch closing = new CountDownLatch(1);

    private @Nullable JsonNode lease;
    private Duration wait = LOOK_EVERY;

    /** Until when another replica may still be writing. */
    private long takenUntil = System.nanoTime();

    private volatile long writableUntil = System.nanoTime();
    private final AtomicInteger term = new AtomicInteger();
    private volatile @Nullable String problem;

    public Leadership(KubernetesClient client, String namespace, String name, String identity) {
        this.api = new Api(client, new Lane(1, 1), Duration.ofSeconds(3), () -> true);
        this.namespace = namespace;
        this.name = name;
        this.identity = identity;
    }

    public void start() {
        thread.start();
    }

    public boolean held() {
        return System.nanoTime() - writableUntil < 0;
    }

    /** Rises each time the Lease is taken from another holder, whose writes make this replica's memory stale. */
    public int term() {
        return term.get();
    }

    /** Why the Lease can be neither held nor watched. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    private void run() {
        try {
            do {
                wait = LOOK_EVERY;
                Vital.run(this::attempt);
            } while (!closing.await(wait.toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private void attempt() {
        try {
            wait = step();
            problem = null;
        } catch (ApiException e) {
            if (!e.conflict()) {
                problem = "Sluice cannot use its Lease " + namespace + "/" + name + ": " + e.getMessage()
                        + (e.passing()
                                ? ""
                                : ". Create the namespace and grant access, or choose another with sluice.namespace.");
            }
            // Whether a failed write took effect is unknown, so the next step reads first.
            if (lease != null && isOurs(lease)) {
                lease = null;
            }
        }
    }

    private Duration step() {
        JsonNode known = lease;
        if (known == null || !isOurs(known)) {
            JsonNode found = api.find(ApiKind.LEASE.path(namespace, name)).orElse(null);
            notice(known, found);
            lease = known = found;
        }
        Duration left = Duration.ofNanos(takenUntil - System.nanoTime());
        if (left.isPositive()) {
            return left.compareTo(LOOK_EVERY) < 0 ? left : LOOK_EVERY;
        }
        claim(known);
        return RENEW_EVERY;
    }

    private void notice(@Nullable JsonNode known, @Nullable JsonNode found) {
        long now = System.nanoTime();
        if (found == null) {
            // The holder of a Lease that is deleted goes on writing until its own time is up.
            if (known != null && isAnothers(known)) {
                takenUntil = now + DURATION.toNanos();
            }
        } else if (!isAnothers(found)) {
            takenUntil = now;
        } else if (known == null || !Json.version(found).equals(Json.version(known))) {
            takenUntil = now + DURATION.toNanos();
            if (known == null || !holder(known).equals(holder(found))) {
                writableUntil = now;
                log.info("Standing by: {} holds the Lease {}/{}", holder(found), namespace, name);
            }
        }
    }

    private void claim(@Nullable JsonNode known) {
        boolean renewal = known != null && isOurs(known);
        ObjectNode next = known == null
                ? Json.object().put("apiVersion", ApiKind.LEASE.apiVersion()).put("kind", "Lease")
                : (ObjectNode) known.deepCopy();
        next.withObjectProperty("metadata").put("name", name);
        String now = MICRO_TIME.format(Instant.now());
        ObjectNode spec = next.withObjectProperty("spec")
                .put("holderIdentity", identity)
                .put("leaseDurationSeconds", DURATION.toSeconds())
                .put("renewTime", now);
        if (!renewal) {
            spec.put("acquireTime", now)
                    .put("leaseTransitions", spec.path("leaseTransitions").asInt(-1) + 1);
            term.incrementAndGet();
        }
        long sent = System.nanoTime();
        lease = known == null
                ? api.create(ApiKind.LEASE.path(namespace), next)
                : api.replace(ApiKind.LEASE.path(namespace, name), next);
        writableUntil = sent + WRITE_WINDOW.toNanos();
        if (!renewal) {
            log.info("Leading: this replica holds the Lease {}/{}", namespace, name);
        }
    }

    private boolean isOurs(JsonNode candidate) {
        return holder(candidate).equals(identity);
    }

    private boolean isAnothers(JsonNode candidate) {
        return !holder(candidate).isEmpty() && !isOurs(candidate);
    }

    private static String holder(JsonNode candidate) {
        return Json.text(candidate.path("spec"), "holderIdentity");
    }

    /** Gives the Lease up, so that a standby need not wait for it to run out. */
    @Override
    public void close() {
        closing.countDown();
        try {
            thread.join();
            writableUntil = System.nanoTime();
            JsonNode known = lease;
            if (known != null && isOurs(known)) {
                known.withObjectProperty("spec").put("holderIdentity", "");
                api.replace(ApiKind.LEASE.path(namespace, name), known);
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } catch (ApiException e) {
            log.warn("The Lease was not released and will run out by itself: {}", e.getMessage());
        }
    }
}
