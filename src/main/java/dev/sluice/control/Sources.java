package dev.sluice.control;

import dev.sluice.decision.Reading;
import dev.sluice.decision.ResourceId;
import dev.sluice.threads.Threads;
import dev.sluice.trigger.BoundTrigger;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.TriggerContext;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The open triggers. Those that would make the same read share one source, and share the read when it is recent. */
final class Sources {

    private static final Duration FIRST_BACKOFF = Duration.ofSeconds(2);
    private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(1);

    /** A mistaken Retry-After must not keep a resource blind for hours. */
    private static final Duration LONGEST_ASKED = Duration.ofMinutes(5);

    /**
     * One read.
     *
     * @param began when it was sent, by System.nanoTime
     */
    record Sample(Reading reading, long began, long latencyNanos) {}

    private final Function<ResourceId, TriggerContext> contexts;
    private final Map<Object, Shared> open = new ConcurrentHashMap<>();

    Sources(Function<ResourceId, TriggerContext> contexts) {
        this.contexts = contexts;
    }

    /** The callback is told of pushes. Each opening is matched by one release, with the same callback. */
    Shared open(BoundTrigger trigger, ResourceId owner, Runnable user) {
        return Objects.requireNonNull(open.compute(trigger.key(owner), (key, present) -> {
            Shared shared = present == null ? new Shared(key, trigger, owner) : present;
            shared.users.add(user);
            return shared;
        }));
    }

    /** Twice the wait before, or what the source asks for if that is longer. */
    static long backoffNanos(long before, Duration asked) {
        long doubled = Math.clamp(2 * before, FIRST_BACKOFF.toNanos(), LONGEST_BACKOFF.toNanos());
        return Math.clamp(TimeUnit.NANOSECONDS.convert(asked), doubled, LONGEST_ASKED.toNanos());
    }

    /** A source and its latest read. */
    final class Shared {
        private final Object key;
        private final int phase;
        private final OpenTrigger source;
        private final List<Runnable> users = new CopyOnWriteArrayList<>();
        private final ReentrantLock turn = new ReentrantLock();
        private @Nullable Sample latest;
        private long backoffNanos;

        private Shared(Object key, BoundTrigger trigger, ResourceId owner) {
            this.key = key;
            phase = key.hashCode();
            source = trigger.open(contexts.apply(owner), () -> users.forEach(Runnable::run));
        }

        int phase() {
            return phase;
        }

        /** A read that began at or after the given System.nanoTime, unless the source has asked to be left alone. */
        Sample read(long notBefore) {
            turn.lock();
            try {
                long now = System.nanoTime();
                if (latest != null
                        && (latest.began - notBefore >= 0
                                || now - (latest.began + latest.latencyNanos) < backoffNanos)) {
                    return latest;
                }
                Reading reading = source.read();
                boolean throttled =
                        reading instanceof Reading.Failure failure && failure.kind() == Reading.Failure.Kind.THROTTLED;
                backoffNanos = throttled ? backoffNanos(backoffNanos, source.retryAfter()) : 0;
                latest = new Sample(reading, now, System.nanoTime() - now);
                return latest;
            } finally {
                turn.unlock();
            }
        }

        void release(Runnable user) {
            if (open.computeIfPresent(
                            key, (_, shared) -> shared.users.remove(user) && shared.users.isEmpty() ? null : shared)
                    == null) {
                // Closing a broker's client can take seconds, which no cycle should wait for.
                Threads.start(source::close);
            }
        }
    }
}
