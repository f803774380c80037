package dev.sluice.cluster;

import dev.sluice.threads.Threads;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes statuses behind the cycles. Each resource waits in line at most once, with its latest status. */
public final class StatusWriter {

    private static final Logger log = LoggerFactory.getLogger(StatusWriter.class);

    private final Api api;
    private final ExecutorService writers = Executors.newFixedThreadPool(3, Threads.virtual("status"));

    public StatusWriter(Connection connection) {
        this.api = connection.reporting();
    }

    public Slot slot() {
        return new Slot();
    }

    /** One resource's status, as the API server has it or soon will. */
    public final class Slot {
        private final ReentrantLock writing = new ReentrantLock();
        private @Nullable Object known;
        private @Nullable Object waiting;
        private boolean warned;

        /** The watch showed a status. If somebody else wrote it, the next cycle puts it right. */
        public synchronized void seen(@Nullable Object status) {
            if (waiting == null && !writing.isLocked()) {
                known = status;
            }
        }

        /** Returns at once. A write that fails is made again when the next cycle offers its status. */
        public synchronized void offer(Manifest manifest, Object status) {
            if (status.equals(known)) {
                return;
            }
            if (waiting == null) {
                writers.execute(() -> flush(manifest));
            }
            known = waiting = status;
        }

        /** Returns once the status is stored. It goes ahead of the line, because a scale write waits for it. */
        public void store(Api lane, Manifest manifest, Object status) {
            synchronized (this) {
                known = waiting = status;
            }
            write(lane, manifest);
        }

        private void flush(Manifest manifest) {
            try {
                write(api, manifest);
            } catch (ApiException e) {
                if (!e.passing() && !e.notSent() && !e.notFound() && !warned) {
                    warned = true;
                    log.warn("The status of {} cannot be written: {}", manifest.id(), e.getMessage());
                }
            }
        }

        /** The lock keeps one resource's writes in order. */
        private void write(Api lane, Manifest manifest) {
            writing.lock();
            try {
                Object status;
                synchronized (this) {
                    status = waiting;
                    waiting = null;
                }
                if (status != null) {
                    lane.setIf(
                            manifest.path() + "/status",
                            "/metadata/uid",
                            manifest.id().uid(),
                            "/status",
                            status);
                }
            } catch (ApiException e) {
                synchronized (this) {
                    known = waiting;
                }
                throw e;
            } finally {
                writing.unlock();
            }
        }
    }
}
