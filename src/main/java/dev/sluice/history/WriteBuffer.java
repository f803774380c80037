package dev.sluice.history;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** The bounded queue between the cycle and the database. A write stays in it until it is committed. */
final class WriteBuffer {

    private final long capacity;
    private final Deque<Write> queue = new ArrayDeque<>();
    private final AtomicLong droppedObservations = new AtomicLong();
    private final AtomicLong droppedDecisions = new AtomicLong();
    private final AtomicLong droppedOthers = new AtomicLong();
    private long bytes;

    WriteBuffer(long capacity) {
        this.capacity = capacity;
    }

    /** Observations may fill half of the buffer and decisions most, so that what is rarer outlasts a longer outage. */
    synchronized boolean offer(Write write) {
        long limit = switch (write) {
            case Write.Chunk _ -> capacity / 2;
            case Write.Decided _ -> capacity - capacity / 8;
            default -> capacity;
        };
        if (bytes + write.bytes() > limit) {
            countDropped(write);
            return false;
        }
        bytes += write.bytes();
        queue.add(write);
        return true;
    }

    synchronized List<Write> oldest(int limit) {
        return queue.stream().limit(limit).toList();
    }

    synchronized void removeOldest(int count) {
        for (int i = 0; i < count; i++) {
            bytes -= queue.remove().bytes();
        }
    }

    synchronized List<Write.Chunk> chunks(long resource) {
        List<Write.Chunk> chunks = new ArrayList<>();
        for (Write write : queue) {
            if (write instanceof Write.Chunk chunk && chunk.resource() == resource) {
                chunks.add(chunk);
            }
        }
        return chunks;
    }

    void countDropped(Write write) {
        switch (write) {
            case Write.Chunk chunk -> droppedObservations.addAndGet(chunk.observations());
            case Write.Decided _ -> droppedDecisions.incrementAndGet();
            case Write.Acted _, Write.Finished _, Write.Deleted _ -> droppedOthers.incrementAndGet();
            case Write.Seen _ -> {
                // It is offered again with the next evaluation.
            }
        }
    }

    synchronized long bytes() {
        return bytes;
    }

    long droppedObservations() {
        return droppedObservations.get();
    }

    long droppedDecisions() {
        return droppedDecisions.get();
    }

    long droppedOthers() {
        return droppedOthers.get();
    }
}
