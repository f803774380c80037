package dev.sluice.history;

import dev.sluice.threads.Threads;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DuplicateKeyException;

/** The one thread that writes to the database: it opens it, empties the buffer into it, keeps it tidy and retries. */
final class Writer {

    private static final Logger LOG = LoggerFactory.getLogger(Writer.class);

    /** A decision waits at most one tick and one commit, which leaves half of the promised second to spare. */
    private static final Duration TICK = Duration.ofMillis(400);

    private static final Duration MAX_RETRY = Duration.ofSeconds(5);
    private static final Duration LAST_WRITES = Duration.ofSeconds(10);
    static final int BATCH = 2000;

    private final Database database;
    private final WriteBuffer buffer;
    private final BufferedRecorder recorder;
    private final SharedSnapshots snapshots;
    private final InstantSource clock;
    private final Ledger ledger;
    private final Upkeep upkeep;
    private final Thread thread = Threads.daemon("history").newThread(this::run);
    private final Deque<CountDownLatch> waiters = new ConcurrentLinkedDeque<>();
    private volatile boolean stopping;
    private boolean down;

    /** A batch is retried as it was and under the same number, so that the ledger can tell if it is in already. */
    private List<Write> batch = List.of();

    private long batchNumber;

    Writer(Database database, WriteBuffer buffer, SharedSnapshots snapshots, Duration maxAge, InstantSource clock) {
        this.database = database;
        this.buffer = buffer;
        this.snapshots = snapshots;
        this.clock = clock;
        this.recorder = new BufferedRecorder(buffer, () -> LockSupport.unpark(thread));
        this.ledger = new Ledger(database.jdbc());
        this.upkeep = new Upkeep(database, ledger, maxAge);
    }

    BufferedRecorder recorder() {
        return recorder;
    }

    long storedBytes() {
        return upkeep.storedBytes();
    }

    void start() {
        thread.start();
    }

    /** Waits until what is buffered has been stored and upkeep has nothing left to do. False if that takes too long. */
    boolean settle(Duration limit) throws InterruptedException {
        CountDownLatch settled = new CountDownLatch(1);
        waiters.add(settled);
        LockSupport.unpark(thread);
        return settled.await(limit.toMillis(), TimeUnit.MILLISECONDS);
    }

    void stop() throws InterruptedException {
        stopping = true;
        LockSupport.unpark(thread);
        if (!thread.join(LAST_WRITES)) {
            LOG.warn("The database did not take the last of the history within {} s", LAST_WRITES.toSeconds());
        }
    }

    private void run() {
        long pause = TICK.toNanos();
        while (!stopping) {
            long began = System.nanoTime();
            List<CountDownLatch> waiting = List.copyOf(waiters);
            recorder.flushDue(clock.millis());
            pause = attempt(() -> round(waiting)) ? TICK.toNanos() : Math.min(2 * pause, MAX_RETRY.toNanos());
            if (!stopping && (down || waiters.isEmpty())) {
                LockSupport.parkNanos(began + pause - System.nanoTime());
            }
        }
        attempt(() -> {
            recorder.flushAll(this::drain);
            snapshots.store();
        });
        database.close();
    }

    private void round(List<CountDownLatch> waiting) throws IOException {
        boolean drained = storeBatch();
        snapshots.store();
        boolean tidy = upkeep.run(clock.millis());
        if (!drained) {
            LockSupport.unpark(thread);
        } else if (tidy) {
            database.worked();
            waiting.forEach(CountDownLatch::countDown);
            waiters.removeAll(waiting);
        }
    }

    private boolean attempt(Work work) {
        try {
            if (!database.isOpen()) {
                database.open();
                ledger.join();
            }
            work.run();
            database.worked();
            if (down) {
                LOG.info("History is being stored again");
            }
            down = false;
            return true;
        } catch (IOException | RuntimeException e) {
            if (!database.isOpen()
                    || !(e instanceof ConcurrencyFailureException || e instanceof DuplicateKeyException)) {
                fail(e);
            }
            // Otherwise another process got to the same rows first, and the next attempt finds them done.
            return false;
        }
    }

    private void fail(Exception cause) {
        database.failed(cause);
        if (!down) {
            LOG.warn(
                    "History cannot be stored, and scaling goes on: {}",
                    database.problem().orElse(""));
        }
        LOG.debug("The database failed", cause);
        down = true;
    }

    private void drain() {
        boolean drained = false;
        while (!drained) {
            drained = storeBatch();
        }
    }

    /** True if it took all that was waiting. */
    private boolean storeBatch() {
        boolean retry = !batch.isEmpty();
        if (!retry) {
            batch = buffer.oldest(BATCH);
            batchNumber++;
        }
        if (!batch.isEmpty()) {
            database.transaction(() -> {
                if (ledger.claim(batchNumber)) {
                    ledger.add(new Inserts(database.jdbc()).store(batch));
                }
            });
        }
        // A full disk shows only now with H2, and the batch must still be at hand when it does.
        database.sync();
        int stored = batch.size();
        buffer.removeOldest(stored);
        batch = List.of();
        return !retry && stored < BATCH;
    }

    private interface Work {
        void run() throws IOException;
    }
}
