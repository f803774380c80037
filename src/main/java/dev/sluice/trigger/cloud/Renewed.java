package dev.sluice.trigger.cloud;

import static java.util.Objects.requireNonNull;

import dev.sluice.net.OutboundException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A value that many reads share and that goes out of date, such as a token. One caller at a time fetches it. */
public final class Renewed<T> {
    private static final Duration LONGEST_MARGIN = Duration.ofMinutes(5);
    private static final Duration RETRY = Duration.ofSeconds(10);

    /** A value, when to start asking for the next one, and when to stop using it. */
    public record Held<T>(T value, Instant renewAt, Instant expiresAt) {

        /** A credential, renewed early enough that a short outage of its issuer fails no read. */
        public static <T> Held<T> credential(T value, Instant now, Instant expiresAt) {
            Duration margin = Collections.min(
                    List.of(LONGEST_MARGIN, Duration.between(now, expiresAt).dividedBy(2)));
            return new Held<>(value, expiresAt.minus(margin), expiresAt.minus(margin.dividedBy(10)));
        }

        public static <T> Held<T> until(T value, Instant expiresAt) {
            return new Held<>(value, expiresAt, expiresAt);
        }

        @Override
        public String toString() {
            return "Held[until " + expiresAt + "]";
        }
    }

    /** Gets the next value. */
    public interface Fetch<T> {
        Held<T> fetch() throws IOException;
    }

    /** Compared by identity, to tell whether an attempt ended while a caller waited. */
    private static final class Attempt {
        @Nullable
        Exception failure;
    }

    private final InstantSource clock;
    private final Fetch<T> fetch;
    private final ReentrantLock fetching = new ReentrantLock();
    private volatile @Nullable Held<T> held;
    private volatile Attempt latest = new Attempt();

    public Renewed(InstantSource clock, Fetch<T> fetch) {
        this.clock = clock;
        this.fetch = fetch;
    }

    public T get() throws IOException {
        Attempt seen = latest;
        Held<T> current = held;
        Instant now = clock.instant();
        if (current != null && now.isBefore(current.expiresAt())) {
            if (now.isBefore(current.renewAt()) || !fetching.tryLock()) {
                return current.value();
            }
            try {
                return outcomeSince(seen);
            } catch (IOException | RuntimeException e) {
                held = new Held<>(current.value(), now.plus(RETRY), current.expiresAt());
                return current.value();
            } finally {
                fetching.unlock();
            }
        }
        try {
            fetching.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OutboundException(OutboundException.Kind.TIMED_OUT, "the read ran out of time");
        }
        try {
            return outcomeSince(seen);
        } finally {
            fetching.unlock();
        }
    }

    /** Callers that queued behind an attempt share its failure too, or 500 of them would each wait out a timeout. */
    private T outcomeSince(Attempt seen) throws IOException {
        if (latest == seen) {
            var attempt = new Attempt();
            try {
                held = fetch.fetch();
            } catch (IOException | RuntimeException e) {
                attempt.failure = e;
            }
            latest = attempt;
        }
        Exception failure = latest.failure;
        if (failure instanceof IOException e) {
            throw e;
        } else if (failure instanceof RuntimeException e) {
            throw e;
        }
        return requireNonNull(held).value();
    }
}
