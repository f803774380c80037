package dev.sluice.trigger.azure;

import dev.sluice.net.OutboundException;
import dev.sluice.trigger.SharedClients.Lease;
import dev.sluice.trigger.cloud.Renewed;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The message counts of a namespace's queues, or of a topic's subscriptions, for all the triggers that read them. A few
 * are read one by one; many are served from one listing, which gives a hundred for each request.
 */
final class ServiceBusCounts implements AutoCloseable {
    private static final int PAGE = 100;

    /** This many triggers that poll every second still fit under the namespace's rate limit. */
    private static final int FEW = 8;

    /** Keeps a listing to four requests a second, and leaves the rest of the limit to single reads. */
    private static final Duration REUSE_PER_PAGE = Duration.ofMillis(250);

    private static final Duration LEAST_REUSE = Duration.ofSeconds(1);
    private static final Duration REFUSAL_REMEMBERED = Duration.ofMinutes(5);

    private final Lease<ServiceBusNamespace> namespace;
    private final @Nullable String topic;
    private final Clock clock;
    private final Renewed<Map<String, Long>> listing;
    private final AtomicInteger watchers = new AtomicInteger();
    private volatile int pages = 1;
    private volatile Instant refusedUntil = Instant.MIN;

    ServiceBusCounts(Lease<ServiceBusNamespace> namespace, @Nullable String topic, Clock clock) {
        this.namespace = namespace;
        this.topic = topic;
        this.clock = clock;
        this.listing = new Renewed<>(clock, this::list);
    }

    /** Registers a trigger that reads one entity by name, until the result is closed. */
    AutoCloseable watch() {
        watchers.incrementAndGet();
        return watchers::decrementAndGet;
    }

    Map<String, Long> all() throws IOException {
        return listing.get();
    }

    long of(String name) throws IOException {
        if (watchers.get() > Math.max(FEW, pages)
                && namespace.get().canList()
                && clock.instant().isAfter(refusedUntil)) {
            try {
                // Pages are by position, so a listing can miss an entity when an earlier one is deleted meanwhile.
                Long listed = all().get(name);
                if (listed != null) {
                    return listed;
                }
            } catch (OutboundException e) {
                if (e.kind() != OutboundException.Kind.DENIED) {
                    throw e;
                }
                refusedUntil = clock.instant().plus(REFUSAL_REMEMBERED);
            }
        }
        return namespace.get().count(topic, name);
    }

    private Renewed.Held<Map<String, Long>> list() throws IOException {
        Map<String, Long> counts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        try {
            namespace.get().list(topic, counts::put);
            pages = counts.size() / PAGE + 1;
        } finally {
            // A listing that ran out of time still shows that single reads may be cheaper.
            pages = Math.max(pages, counts.size() / PAGE + 1);
        }
        Duration reuse = Collections.max(List.of(LEAST_REUSE, REUSE_PER_PAGE.multipliedBy(pages)));
        return Renewed.Held.until(counts, clock.instant().plus(reuse));
    }

    @Override
    public void close() {
        namespace.close();
    }
}
