package dev.sluice.history;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;

/** Removes the oldest rows, of whatever kind and resource, until none is too old and all fit. */
final class Retention {

    /** One row of a table that is trimmed. */
    record Row(long id, long resource, long millis, int bytes) {}

    private static final String JOBS = "finished_job";
    private static final List<String> TABLES = List.of("packed_chunk", "recent_chunk", "decision", "user_action", JOBS);
    static final int PAGE = 1000;

    /** A live resource is announced hourly, so one that has been silent a day longer than the age limit is gone. */
    private static final long SILENCE_MILLIS = 86_400_000;

    private final Database database;
    private final JdbcTemplate jdbc;
    private final Ledger ledger;

    Retention(Database database, Ledger ledger) {
        this.database = database;
        this.jdbc = database.jdbc();
        this.ledger = ledger;
    }

    /**
     * Removes up to a page of rows from each table. True if there may be more to remove.
     *
     * @param cutoff rows from before this time go
     * @param excess rows go until this many bytes have
     */
    boolean trim(long cutoff, long excess) {
        List<Head> heads = TABLES.stream().map(this::head).toList();
        long left = excess;
        boolean more = false;
        while (!more) {
            Head oldest = heads.stream()
                    .filter(Head::hasNext)
                    .min(Comparator.comparingLong(head -> head.next().millis()))
                    .orElse(null);
            if (oldest == null || (left <= 0 && oldest.next().millis() >= cutoff)) {
                break;
            }
            left -= oldest.next().bytes();
            // Beyond a full page may lie rows that are older than the other tables' next.
            more = ++oldest.taken == PAGE;
        }
        for (Head head : heads) {
            if (head.taken > 0) {
                database.transaction(() -> remove(head.table, head.rows.subList(0, head.taken)));
            }
        }
        return more;
    }

    /** Removes the resources that are gone and of which nothing is left. Their Job totals go with them. */
    void forgetResources(long now, long cutoff) {
        String nothingLeft = TABLES.stream()
                .map(table -> " and not exists (select 1 from " + table + " where resource_id = resource.id)")
                .collect(Collectors.joining());
        jdbc.update(
                "delete from resource where (deleted_ms < ? or last_seen_ms < ?)" + nothingLeft,
                now - Track.FLUSH_MILLIS,
                cutoff - SILENCE_MILLIS);
        // A snapshot may be published a moment before its resource is stored, so the latest ones are spared.
        jdbc.update("delete from shared_state where not exists (select 1 from resource where id = resource_id)"
                + " and version < (select version - 1000 from shared_version)");
    }

    /** Returns the bytes freed, which leaves out rows that another process deleted first. */
    static long delete(JdbcTemplate jdbc, String table, List<Row> rows) {
        List<Row> inOrder =
                rows.stream().sorted(Comparator.comparingLong(Row::id)).toList();
        int[] deleted = jdbc.batchUpdate(
                "delete from " + table + " where id = ?",
                inOrder.stream().map(row -> Inserts.row(row.id())).toList());
        return IntStream.range(0, deleted.length)
                .mapToLong(i -> (long) deleted[i] * inOrder.get(i).bytes())
                .sum();
    }

    private void remove(String table, List<Row> rows) {
        if (table.equals(JOBS)) {
            Map<Long, Long> latest = new TreeMap<>();
            rows.forEach(row -> latest.merge(row.resource(), row.millis(), Math::max));
            latest.forEach((resource, millis) -> jdbc.update(
                    "update resource set jobs_forgotten_ms = greatest(jobs_forgotten_ms, ?) where id = ?",
                    millis,
                    resource));
        }
        ledger.add(-delete(jdbc, table, rows));
    }

    private Head head(String table) {
        return new Head(
                table,
                jdbc.query(
                        "select id, resource_id, at_ms, bytes from " + table + " order by id limit " + PAGE,
                        (row, _) -> new Row(row.getLong(1), row.getLong(2), row.getLong(3), row.getInt(4))));
    }

    /** A table's oldest rows, and how many of them are to go. */
    private static final class Head {
        final String table;
        final List<Row> rows;
        int taken;

        Head(String table, List<Row> rows) {
            this.table = table;
            this.rows = rows;
        }

        boolean hasNext() {
            return taken < rows.size();
        }

        Row next() {
            return rows.get(taken);
        }
    }
}
