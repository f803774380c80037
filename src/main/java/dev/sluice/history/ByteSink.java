package dev.sluice.history;

import dev.sluice.decision.JobCounts;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing buffer of the variable-length values that stored formats are made of. {@link ByteSource} reads them. */
final class ByteSink {

    private static final byte[] EMPTY = {};

    private byte[] bytes = EMPTY;
    private int size;

    int size() {
        return size;
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Seven bits a byte, lowest first. */
    void unsigned(long value) {
        long rest = value;
        while ((rest & ~0x7FL) != 0) {
            put((byte) (rest | 0x80));
            rest >>>= 7;
        }
        put((byte) rest);
    }

    /** Zigzag, so that small negative numbers are short too. */
    void signed(long value) {
        unsigned((value << 1) ^ (value >> 63));
    }

    void flag(boolean value) {
        unsigned(value ? 1 : 0);
    }

    void verdict(@Nullable Boolean value) {
        unsigned(value == null ? 0 : value ? 2 : 1);
    }

    void block(byte[] block) {
        unsigned(block.length);
        reserve(block.length);
        System.arraycopy(block, 0, bytes, size, block.length);
        size += block.length;
    }

    void text(String text) {
        block(text.getBytes(StandardCharsets.UTF_8));
    }

    void instant(Instant time) {
        signed(time.getEpochSecond());
        unsigned(time.getNano());
    }

    void optionalInstant(@Nullable Instant time) {
        flag(time != null);
        if (time != null) {
            instant(time);
        }
    }

    /** The scale is kept, so 1.50 does not come back as 1.5. The head is 0 for null, odd for a long, else even. */
    void decimal(@Nullable BigDecimal value) {
        if (value == null) {
            signed(0);
        } else if (value.precision() < 19) {
            signed(value.scale() * 4L + 1);
            signed(
                    value.scale() == 0
                            ? value.longValue()
                            : value.unscaledValue().longValue());
        } else {
            signed(value.scale() * 4L + 2);
            block(value.unscaledValue().toByteArray());
        }
    }

    void jobs(@Nullable JobCounts jobs) {
        flag(jobs != null);
        if (jobs != null) {
            unsigned(jobs.pending());
            unsigned(jobs.stuck());
            unsigned(jobs.running());
            unsigned(jobs.retrying());
            unsigned(jobs.failed());
            unsigned(jobs.succeeded());
        }
    }

    /** Whether these bytes were written just before the given offset. */
    boolean holds(byte[] block, int end) {
        return end >= block.length && Arrays.equals(bytes, end - block.length, end, block, 0, block.length);
    }

    private void put(byte value) {
        reserve(1);
        bytes[size++] = value;
    }

    private void reserve(int more) {
        if (size + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(size + more, size + size / 2 + 48));
        }
    }
}
