package dev.sluice.trigger;

import static java.util.Objects.requireNonNull;

import dev.sluice.decision.Reading;
import dev.sluice.net.Deadline;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Reads one trigger under its deadline. Safe for any thread; reads take turns. */
public final class OpenTrigger implements AutoCloseable {

    private static final System.Logger LOG = System.getLogger(OpenTrigger.class.getName());

    /** Whatever a manifest asks for, since a resource's next cycle waits for this read. */
    private static final Duration MAX_TIMEOUT = Duration.ofMinutes(5);

    private final BoundTrigger trigger;
    private final TriggerContext context;
    private final Runnable changed;
    private final Duration timeout;

    /** Held by the thread that uses the source. A read that outlives its deadline keeps it until it has really ended. */
    private final ReentrantLock turn = new ReentrantLock();

    private @Nullable Source source;
    private volatile boolean closed;
    private volatile Duration retryAfter = Duration.ZERO;

    OpenTrigger(BoundTrigger trigger, TriggerContext context, Runnable changed) {
        this.trigger = trigger;
        this.context = context;
        this.changed = changed;
        Duration standard = context.outbound().settings().timeout();
        timeout =
                Collections.min(List.of(MAX_TIMEOUT, trigger.plan == null ? standard : trigger.plan.timeout(standard)));
    }

    /** Never throws, and returns by the deadline. */
    public Reading read() {
        Reading.Failure failure = trigger.failure();
        if (failure != null) {
            return failure;
        }
        retryAfter = Duration.ZERO;
        try {
            return switch (Deadline.within(timeout, this::readSource)) {
                case Reading.Failure own ->
                    new Reading.Failure(own.kind(), Redaction.scrub(own.cause(), trigger.hidden));
                case Reading.Value value when trigger.target != null -> value.withTarget(trigger.target);
                case Reading other -> other;
            };
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Reading.Failure(Reading.Failure.Kind.SOURCE, "the read was cancelled");
        } catch (Exception e) {
            retryAfter = Failures.retryAfter(e);
            return Failures.describe(e, trigger.hidden);
        }
    }

    /** The wait that the source asked for when the latest read failed; not positive if it asked for none. */
    public Duration retryAfter() {
        return retryAfter;
    }

    private Reading readSource() throws Exception {
        turn.lockInterruptibly();
        try {
            if (closed) {
                throw ReadException.source("the trigger is closed");
            }
            if (source == null) {
                source = requireNonNull(trigger.plan).open(context);
                source.watch(changed);
            }
            return source.read();
        } finally {
            turn.unlock();
            if (closed) {
                close();
            }
        }
    }

    /** Does not wait for a read in progress: that read closes the source when it ends. */
    @Override
    public void close() {
        closed = true;
        if (!turn.tryLock()) {
            return;
        }
        // A pending interrupt would cut the source's clean-up short.
        boolean interrupted = Thread.interrupted();
        try {
            if (source != null) {
                source.close();
            }
        } catch (Exception e) {
            LOG.log(
                    System.Logger.Level.DEBUG,
                    "Closing a source failed: {0}",
                    Failures.describe(e, trigger.hidden).cause());
        } finally {
            source = null;
            turn.unlock();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
