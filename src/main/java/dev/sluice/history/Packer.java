package dev.sluice.history;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Joins a resource's recent chunks into one compressed row once the oldest is an hour old. A week is then 168 rows to
 * read instead of 10,000, at a fraction of the size.
 */
final class Packer {

    private static final long AFTER_MILLIS = 3_600_000;
    private static final int MAX_BYTES = 1 << 20;

    private final Database database;
    private final JdbcTemplate jdbc;
    private final Ledger ledger;

    Packer(Database database, Ledger ledger) {
        this.database = database;
        this.jdbc = database.jdbc();
        this.ledger = ledger;
    }

    /** Packs the resource that has waited longest. False if none is due, or another process is at it. */
    boolean packNext(long now) {
        List<Long> due = jdbc.query(
                "select resource_id from (select resource_id, at_ms from recent_chunk order by id limit 1) oldest"
                        + " where at_ms < ?",
                (row, _) -> row.getLong(1),
                now - AFTER_MILLIS);
        if (due.isEmpty()) {
            return false;
        }
        try {
            database.transaction(() -> pack(due.getFirst()));
            return true;
        } catch (Taken _) {
            return false;
        }
    }

    private void pack(long resource) {
        ByteArrayOutputStream points = new ByteArrayOutputStream();
        ByteArrayOutputStream readings = new ByteArrayOutputStream();
        List<Retention.Row> rows = new ArrayList<>();
        jdbc.query(
                "select id, at_ms, bytes, points, readings from recent_chunk where resource_id = ?"
                        + " order by at_ms, id limit 1000",
                row -> {
                    if (points.size() + readings.size() < MAX_BYTES) {
                        rows.add(new Retention.Row(row.getLong(1), resource, row.getLong(2), row.getInt(3)));
                        points.writeBytes(row.getBytes(4));
                        readings.writeBytes(row.getBytes(5));
                    }
                },
                resource);
        long freed = Retention.delete(jdbc, "recent_chunk", rows);
        if (rows.isEmpty()
                || freed != rows.stream().mapToLong(Retention.Row::bytes).sum()) {
            throw new Taken();
        }
        Write.Chunk packed = new Write.Chunk(resource, rows.getLast().millis(), deflate(points), deflate(readings), 0);
        ledger.add(new Inserts(jdbc).chunks("packed_chunk", List.of(packed)) - freed);
    }

    private static byte[] deflate(ByteArrayOutputStream plain) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        if (plain.size() > 0) {
            try (DeflaterOutputStream out = new DeflaterOutputStream(packed)) {
                plain.writeTo(out);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return packed.toByteArray();
    }

    static byte[] inflate(byte[] packed) {
        if (packed.length == 0) {
            return packed;
        }
        try (InflaterInputStream in = new InflaterInputStream(new ByteArrayInputStream(packed))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new HistoryUnavailableException("a stored record is damaged", e);
        }
    }

    /** Another process removed some of the chunks first. Rolls the transaction back. */
    private static final class Taken extends RuntimeException {}
}
