package dev.sluice.credentials;

import static java.util.Objects.requireNonNull;

import dev.sluice.decision.Reading;
import dev.sluice.net.Deadline;
import dev.sluice.net.OutboundException;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.CloudRequests;
import dev.sluice.trigger.cloud.Renewed.Held;
import java.io.IOException;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One store's latest values. Only the first reader waits for the store. Every later fetch runs in the background, and
 * readers get the last outcome, so neither a slow store nor the number of readers has any effect on the other.
 */
final class KeptValues {

    private static final Logger log = LoggerFactory.getLogger(KeptValues.class);

    /** After a failure the pause doubles, up to 40 s, so that a mended store is still noticed within a minute. */
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(5);

    private static final int MOST_DOUBLINGS = 3;
    private static final Duration UNUSED = Duration.ofHours(1);

    /** Has values, a failure, or both. */
    private record Outcome(
            @Nullable Held<Map<String, Credentials.Value>> held,
            Reading.@Nullable Failure failure,
            int failures,
            Instant next) {}

    private final String title;
    private final Callable<Store> open;
    private final Clock clock;
    private final Duration deadline;
    private final AtomicBoolean refreshing = new AtomicBoolean();
    private volatile @Nullable Outcome outcome;
    private volatile Instant used;
    private @Nullable Store store;
    private boolean closed;

    KeptValues(String title, Callable<Store> open, TriggerContext context) {
        this.title = title;
        this.open = open;
        clock = context.clock();
        deadline = context.outbound().settings().timeout().multipliedBy(CloudRequests.TIMEOUT_FACTOR);
        used = clock.instant();
    }

    Map<String, Credentials.Value> get() {
        Instant now = clock.instant();
        used = now;
        Outcome last = outcome;
        if (last == null) {
            last = first();
        }
        if (last.failure != null && (last.held == null || !now.isBefore(last.held.expiresAt()))) {
            throw new ReadException(last.failure.kind(), last.failure.cause());
        }
        return requireNonNull(last.held).value();
    }

    boolean unused() {
        return clock.instant().isAfter(used.plus(UNUSED));
    }

    void refreshIfDue(Executor background) {
        Outcome last = outcome;
        if (last != null && !clock.instant().isBefore(last.next) && refreshing.compareAndSet(false, true)) {
            background.execute(() -> {
                try {
                    attempt();
                } finally {
                    refreshing.set(false);
                }
            });
        }
    }

    /** Waits for a fetch that is under way. */
    synchronized void close() {
        closed = true;
        release();
    }

    private synchronized Outcome first() {
        Outcome last = outcome;
        return last == null ? attempt() : last;
    }

    private synchronized Outcome attempt() {
        Outcome last = outcome;
        Outcome next;
        try {
            if (store == null) {
                store = open.call();
            }
            Held<Map<String, Credentials.Value>> held = Deadline.within(deadline, store::fetch);
            next = new Outcome(
                    held,
                    null,
                    0,
                    Collections.max(List.of(held.renewAt(), clock.instant().plus(SHORTEST_PAUSE))));
        } catch (Exception e) {
            next = failed(last, describe(e));
        }
        // A reader that got here just before an edit closed this is still answered, and leaves nothing open.
        if (closed) {
            release();
        }
        outcome = next;
        return next;
    }

    private Outcome failed(@Nullable Outcome last, Reading.Failure failure) {
        int earlier = last == null ? 0 : last.failures;
        Held<Map<String, Credentials.Value>> held = last == null ? null : last.held;
        if (earlier == 0 && held != null) {
            log.warn("{}: {}. Its last values stay in use until {}", title, failure.cause(), held.expiresAt());
        }
        Duration pause = SHORTEST_PAUSE.multipliedBy(1L << Math.min(earlier, MOST_DOUBLINGS));
        return new Outcome(held, failure, earlier + 1, clock.instant().plus(pause));
    }

    /** Only Sluice's own messages are passed on. Any other may quote an answer, which here is the secret itself. */
    private static Reading.Failure describe(Exception thrown) {
        ReadException failure = switch (thrown) {
            case ReadException e -> e;
            case OutboundException e
            when e.kind() == OutboundException.Kind.REFUSED -> ReadException.invalid(String.valueOf(e.getMessage()));
            case OutboundException e -> ReadException.credential(String.valueOf(e.getMessage()));
            case UnknownHostException e -> ReadException.credential("cannot resolve " + e.getMessage());
            case IOException _ -> ReadException.credential("the connection to the store failed");
            default -> ReadException.credential("a credential, or the store's answer, is not in the expected format");
        };
        return new Reading.Failure(failure.kind(), String.valueOf(failure.getMessage()));
    }

    private void release() {
        if (store != null) {
            store.close();
            store = null;
        }
    }
}
