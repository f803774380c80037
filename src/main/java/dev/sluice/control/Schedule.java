package dev.sluice.control;

import dev.sluice.threads.Threads;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one deadline schedule. A single thread keeps time, and each cycle runs on a virtual thread. */
final class Schedule implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Schedule.class);
    private static final long NEVER = Long.MAX_VALUE;

    /** Polls start on a grid, so that many share one waking of the threads. */
    private static final long TICK = Duration.ofMillis(50).toNanos();

    /** A start with thousands of resources would otherwise send every first read at once, and time most of them out. */
    private static final long BETWEEN_FIRST_CYCLES = Duration.ofMillis(1).toNanos();

    /** Bounds what a stream of pushes or pod changes costs the resource's sources. */
    private static final long BETWEEN_NUDGES = Duration.ofSeconds(1).toNanos();

    private static final Duration AFTER_A_FAULT = Duration.ofSeconds(5);

    /** Why a cycle runs. */
    enum Cause {
        /** The interval has passed. */
        POLL,
        /** Something changed, so a reading from before it will not do. */
        CHANGE,
        /** A hold or a cron window ends, or a write is due again. The last readings stand. */
        REVIEW
    }

    /**
     * When to run again.
     *
     * @param interval null for no polling
     * @param phase places the polls within the interval; equal phases poll together, and so can share their reads
     */
    record Next(
            @Nullable Duration interval,
            int phase,
            @Nullable Instant review) {
        static final Next ON_CHANGE = new Next(null, 0, null);

        static Next every(Duration interval) {
            return new Next(interval, ThreadLocalRandom.current().nextInt(), null);
        }
    }

    private final ScheduledThreadPoolExecutor timers = new ScheduledThreadPoolExecutor(1, Threads.daemon("schedule"));
    private final long origin = System.nanoTime();
    private final AtomicLong lastFirstCycle = new AtomicLong();
    private final AtomicInteger running = new AtomicInteger();
    private final Timer lag;
    private volatile boolean closed;

    Schedule(MeterRegistry meters) {
        timers.setRemoveOnCancelPolicy(true);
        lag = Timer.builder("sluice.cycle.lag")
                .description("How long after it was due a cycle began")
                .serviceLevelObjectives(IntStream.of(5, 10, 25, 50, 100, 250, 500, 1000, 2500, 10_000)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(meters);
    }

    Pulse pulse(Object name, Function<Cause, Next> cycle) {
        return new Pulse(name, cycle);
    }

    private long now() {
        return System.nanoTime() - origin;
    }

    /** Starts no more cycles, and gives those under way a moment to finish and record their writes. */
    @Override
    public void close() {
        closed = true;
        long deadline = now() + Duration.ofMillis(500).toNanos();
        while (running.get() > 0 && now() < deadline) {
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
    }

    /** One resource's place in the schedule. Its cycles never overlap, and requests made during one merge into the next. */
    final class Pulse {
        private final Object name;
        private final Function<Cause, Next> cycle;
        private long pollDue = NEVER;
        private long changeDue = NEVER;
        private long reviewDue = NEVER;
        private long lastChange = -BETWEEN_NUDGES;
        private boolean busy;
        private @Nullable ScheduledFuture<?> timer;

        private Pulse(Object name, Function<Cause, Next> cycle) {
            this.name = name;
            this.cycle = cycle;
        }

        /** For when many resources may be starting at once. */
        void begin() {
            change(lastFirstCycle.updateAndGet(last -> Math.max(now(), last + BETWEEN_FIRST_CYCLES)));
        }

        void runNow() {
            change(now());
        }

        /** At once, but at most once a second. */
        synchronized void nudge() {
            change(Math.max(now(), lastChange + BETWEEN_NUDGES));
        }

        private synchronized void change(long due) {
            if (due < changeDue) {
                changeDue = due;
                arm();
            }
        }

        private void arm() {
            if (timer != null) {
                timer.cancel(false);
                timer = null;
            }
            long due = Math.min(pollDue, Math.min(changeDue, reviewDue));
            if (!busy && due != NEVER) {
                timer = timers.schedule(() -> Threads.start(this::run), due - now(), TimeUnit.NANOSECONDS);
            }
        }

        private void run() {
            Cause cause = take();
            if (cause == null) {
                return;
            }
            Next next = Next.every(AFTER_A_FAULT);
            running.incrementAndGet();
            try {
                next = cycle.apply(cause);
            } catch (RuntimeException e) {
                log.error("The cycle of {} failed and will run again", name, e);
            } finally {
                running.decrementAndGet();
                plan(cause, next);
            }
        }

        private synchronized @Nullable Cause take() {
            long now = now();
            long due = Math.min(pollDue, Math.min(changeDue, reviewDue));
            if (busy || closed || due > now) {
                return null;
            }
            busy = true;
            lag.record(now - due, TimeUnit.NANOSECONDS);
            if (changeDue <= now) {
                changeDue = NEVER;
                lastChange = now;
                return Cause.CHANGE;
            }
            return pollDue <= now ? Cause.POLL : Cause.REVIEW;
        }

        private synchronized void plan(Cause cause, Next next) {
            long now = now();
            if (next.interval == null) {
                pollDue = NEVER;
            } else {
                long interval = next.interval.toNanos();
                // Multiplying by the golden ratio spreads hashes that differ only in their last digit.
                long phase = (long) (((next.phase * 0x9E3779B9L) & 0xFFFFFFFFL) / 0x1p32 * interval) / TICK * TICK;
                long following = now + interval - Math.floorMod(now - phase, interval);
                // A review reads nothing, so it must not swallow a poll that fell due meanwhile.
                pollDue = cause == Cause.REVIEW ? Math.min(pollDue, following) : following;
            }
            // The wall clock may be stepped, so a far-off review is looked at again within the hour.
            reviewDue = next.review == null
                    ? NEVER
                    : now
                            + TimeUnit.MILLISECONDS.toNanos(Math.clamp(
                                    next.review.toEpochMilli() - System.currentTimeMillis() + 1, 1, 3_600_000));
            busy = false;
            arm();
        }
    }
}
