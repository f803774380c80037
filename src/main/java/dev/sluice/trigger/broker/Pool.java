package dev.sluice.trigger.broker;

import dev.sluice.trigger.ReadException;
import java.net.SocketTimeoutException;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A few connections that many triggers take turns with. It has no thread and connects in the caller, so a refused
 * login is that read's own error, where a general-purpose pool would retry in the background and report a timeout.
 */
public final class Pool<C extends AutoCloseable> implements AutoCloseable {
    public static final int SIZE = 8;

    private final Semaphore turns = new Semaphore(SIZE, true);
    private final Deque<C> idle = new ConcurrentLinkedDeque<>();
    private final Callable<C> connect;
    private final Work<C, Boolean> broken;
    private volatile boolean closed;

    /** The second argument tells, after an error, whether the connection went with it. */
    public Pool(Callable<C> connect, Work<C, Boolean> broken) {
        this.connect = connect;
        this.broken = broken;
    }

    public <R> R use(Work<C, R> work) throws Exception {
        turns.acquire();
        try {
            C reused = idle.pollFirst();
            return attempt(reused != null ? reused : connect.call(), reused != null, work);
        } finally {
            turns.release();
        }
    }

    private <R> R attempt(C connection, boolean reused, Work<C, R> work) throws Exception {
        boolean keep = false;
        try {
            R result = work.with(connection);
            keep = true;
            return result;
        } catch (Exception e) {
            keep = !broken.with(connection);
            if (keep || e instanceof ReadException) {
                throw e;
            }
            // What ended this connection has most likely ended the idle ones too.
            discardIdle();
            if (!reused || Thread.currentThread().isInterrupted() || timedOut(e)) {
                throw e;
            }
        } finally {
            release(connection, keep);
        }
        // Servers and proxies close idle connections, which is no fault of the source.
        return attempt(connect.call(), false, work);
    }

    private void release(C connection, boolean keep) {
        if (!keep) {
            discard(connection);
            return;
        }
        idle.addFirst(connection);
        if (closed) {
            discardIdle();
        }
    }

    @Override
    public void close() {
        closed = true;
        discardIdle();
    }

    private void discardIdle() {
        for (C connection = idle.poll(); connection != null; connection = idle.poll()) {
            discard(connection);
        }
    }

    private static void discard(AutoCloseable connection) {
        try {
            connection.close();
        } catch (Exception _) {
            // It is being thrown away, usually because it no longer works.
        }
    }

    private static boolean timedOut(@Nullable Throwable error) {
        return error != null && (error instanceof SocketTimeoutException || timedOut(error.getCause()));
    }
}
