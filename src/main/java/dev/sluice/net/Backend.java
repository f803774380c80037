package dev.sluice.net;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Caps the requests to one host and port, without letting its slow URLs keep its healthy ones waiting.
 *
 * <p>At most {@code cap} requests are fresh. One that has had no answer for 200 ms gives up its place, and counts only
 * against a ceiling of eight times the cap. A request that ran out of time when it was last sent waits in a separate
 * lane, also {@code cap} wide, until it is answered again.
 */
final class Backend {

    private static final long PATIENCE = Duration.ofMillis(200).toNanos();

    private final String name;
    private final int cap;
    private final Semaphore hungLane;
    private final Semaphore ceiling;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition freed = lock.newCondition();
    private final Deque<Turn> fresh = new ArrayDeque<>();

    Backend(String name, int cap) {
        this.name = name;
        this.cap = cap;
        hungLane = new Semaphore(cap, true);
        ceiling = new Semaphore(cap * 8, true);
    }

    String name() {
        return name;
    }

    boolean isIdle() {
        return hungLane.availablePermits() == cap && ceiling.availablePermits() == cap * 8;
    }

    Turn enter(boolean hung) throws InterruptedException {
        if (hung) {
            hungLane.acquire();
            return new Turn(true);
        }
        ceiling.acquire();
        lock.lock();
        try {
            while (fresh.size() >= cap) {
                long left = fresh.getFirst().started + PATIENCE - System.nanoTime();
                if (left <= 0) {
                    fresh.removeFirst();
                } else {
                    var _ = freed.awaitNanos(left);
                }
            }
            var turn = new Turn(false);
            fresh.addLast(turn);
            return turn;
        } catch (InterruptedException e) {
            ceiling.release();
            throw e;
        } finally {
            lock.unlock();
        }
    }

    /** One request's place. */
    final class Turn implements AutoCloseable {
        private final long started = System.nanoTime();
        private final boolean hung;

        private Turn(boolean hung) {
            this.hung = hung;
        }

        @Override
        public void close() {
            if (hung) {
                hungLane.release();
                return;
            }
            lock.lock();
            try {
                if (fresh.remove(this)) {
                    freed.signal();
                }
            } finally {
                lock.unlock();
            }
            ceiling.release();
        }
    }
}
