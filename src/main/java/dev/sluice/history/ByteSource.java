package dev.sluice.history;

import dev.sluice.decision.JobCounts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link ByteSink} wrote. */
final class ByteSource {

    private final byte[] bytes;
    private int position;

    ByteSource(byte[] bytes) {
        this.bytes = bytes;
    }

    boolean hasMore() {
        return position < bytes.length;
    }

    void expectVersion(int known) {
        int version = count();
        if (version != known) {
            throw new HistoryUnavailableException(
                    "a record has format " + version + ", which only a later version of Sluice can read", null);
        }
    }

    long unsigned() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    int count() {
        return (int) unsigned();
    }

    long signed() {
        long zigzag = unsigned();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    boolean flag() {
        return unsigned() != 0;
    }

    @Nullable
    Boolean verdict() {
        int code = count();
        return code == 0 ? null : Boolean.valueOf(code == 2);
    }

    byte[] block() {
        int length = count();
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    String text() {
        return new String(block(), StandardCharsets.UTF_8);
    }

    Instant instant() {
        return Instant.ofEpochSecond(signed(), unsigned());
    }

    @Nullable
    Instant optionalInstant() {
        return flag() ? instant() : null;
    }

    BigDecimal decimal() {
        return Objects.requireNonNull(optionalDecimal());
    }

    @Nullable
    BigDecimal optionalDecimal() {
        long head = signed();
        if (head == 0) {
            return null;
        }
        int scale = (int) (head >> 2);
        return (head & 1) == 1 ? BigDecimal.valueOf(signed(), scale) : new BigDecimal(new BigInteger(block()), scale);
    }

    @Nullable
    JobCounts jobs() {
        return flag() ? new JobCounts(count(), count(), count(), count(), count(), count()) : null;
    }
}
