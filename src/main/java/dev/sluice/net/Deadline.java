package dev.sluice.net;

import dev.sluice.threads.Threads;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One time limit for a whole piece of work, however many requests it makes.
 *
 * <p>The work runs on a virtual thread of its own, which is interrupted when time is up. That closes any socket on
 * which it is blocked, so a source that drips bytes is cut off like one that hangs, and the caller goes on even if a
 * client library ignores the interrupt.
 */
public final class Deadline {

    private static final ScopedValue<Deadline> CURRENT = ScopedValue.newInstance();
    private static final ThreadFactory THREADS = Threads.virtual("read");

    private volatile @Nullable String waitingFor;

    private Deadline() {}

    /** Gives the work's result or throws its exception, or throws an {@link OutboundException} when time is up. */
    public static <T> T within(Duration limit, Callable<T> work) throws Exception {
        var deadline = new Deadline();
        var task = new FutureTask<T>(() -> ScopedValue.where(CURRENT, deadline).call(work::call));
        THREADS.newThread(task).start();
        try {
            return task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        } catch (TimeoutException e) {
            String host = deadline.waitingFor;
            String time = limit.toMillis() % 1000 == 0 ? limit.toSeconds() + " s" : limit.toMillis() + " ms";
            throw new OutboundException(
                    OutboundException.Kind.TIMED_OUT,
                    "timed out after " + time + (host == null ? "" : " waiting for " + host));
        } finally {
            task.cancel(true);
        }
    }

    static boolean isSet() {
        return CURRENT.isBound();
    }

    static void waitingFor(String host) {
        CURRENT.get().waitingFor = host;
    }
}
