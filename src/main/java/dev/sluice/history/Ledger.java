package dev.sluice.history;

import java.util.Objects;
import java.util.UUID;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * This process' row in the ledger, which is changed in the same transaction as the rows that it accounts for. Sizes
 * that a database reports lag behind deletions, so retention goes by the ledger's sum. With a row each, shards never wait
 * for one another.
 */
final class Ledger {

    private final JdbcTemplate jdbc;
    private final long writer = UUID.randomUUID().getLeastSignificantBits();

    Ledger(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    void join() {
        jdbc.update(
                "insert into ledger (writer, batch, bytes) select ?, 0, 0"
                        + " where not exists (select 1 from ledger where writer = ?)",
                writer,
                writer);
    }

    /** False if the batch is in the database already, as when the answer to its commit was lost. */
    boolean claim(long batch) {
        return jdbc.update("update ledger set batch = ? where writer = ? and batch < ?", batch, writer, batch) == 1;
    }

    void add(long bytes) {
        jdbc.update("update ledger set bytes = bytes + ? where writer = ?", bytes, writer);
    }

    long total() {
        return Objects.requireNonNull(jdbc.queryForObject("select coalesce(sum(bytes), 0) from ledger", Long.class));
    }
}
