package dev.sluice.net;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the memory that answers take, each and together.
 *
 * <p>An answer of up to 16 KiB never waits. Up to 256 KiB it needs one of 64 medium places, and beyond that one of two
 * large ones. Places are taken in that order only, so readers cannot block each other for good, and oversized answers
 * cannot delay small ones.
 */
final class Buffers {

    private static final int FIRST = 1 << 10;
    private static final int SMALL = 16 << 10;
    private static final int MEDIUM = 256 << 10;

    private final Semaphore medium = new Semaphore(64, true);
    private final Semaphore large = new Semaphore(2, true);
    private final int limit;

    Buffers(int limit) {
        this.limit = limit;
    }

    /** The room that one answer takes, until it is closed. */
    final class Room implements AutoCloseable {
        private @Nullable Semaphore held;

        /** @param length the declared length, or a negative number if there is none */
        byte[] read(InputStream in, long length, String host) throws IOException, InterruptedException {
            if (length > limit) {
                throw tooLarge(host);
            }
            int end = length < 0 ? limit : (int) length;
            byte[] bytes = new byte[Math.min(end, length < 0 ? FIRST : SMALL)];
            int size = in.readNBytes(bytes, 0, bytes.length);
            // Reading on to the end of the stream is also what returns the connection to the pool.
            for (int next = in.read(); next >= 0; next = in.read()) {
                if (size >= end) {
                    throw tooLarge(host);
                }
                int capacity = (int) Math.min(end, size * 4L);
                reserve(capacity);
                bytes = Arrays.copyOf(bytes, capacity);
                bytes[size++] = (byte) next;
                size += in.readNBytes(bytes, size, capacity - size);
            }
            return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
        }

        private void reserve(int capacity) throws InterruptedException {
            Semaphore needed = capacity > MEDIUM ? large : medium;
            if (capacity > SMALL && !needed.equals(held) && !large.equals(held)) {
                needed.acquire();
                close();
                held = needed;
            }
        }

        @Override
        public void close() {
            if (held != null) {
                held.release();
                held = null;
            }
        }
    }

    private OutboundException tooLarge(String host) {
        String size = limit % (1 << 20) == 0 ? (limit >> 20) + " MiB" : limit + " bytes";
        return new OutboundException(
                OutboundException.Kind.FAILED, "the answer from " + host + " is larger than the limit of " + size);
    }
}
