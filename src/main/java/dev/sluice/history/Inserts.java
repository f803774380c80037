package dev.sluice.history;

import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** Stores one batch of writes, inside the caller's transaction. Plain JDBC, since this runs thousands of times a second. */
final class Inserts {

    private final JdbcTemplate jdbc;

    Inserts(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns the bytes added. */
    long store(List<Write> batch) {
        // Resources come first, and in the order of their keys, so that two processes cannot lock them crosswise.
        seen(only(Write.Seen.class, batch).stream()
                .sorted(Comparator.comparingLong(Write.Seen::resource))
                .toList());
        run(
                "update resource set deleted_ms = ? where id = ?",
                only(Write.Deleted.class, batch),
                it -> row(it.millis(), it.resource()));
        return decisions(only(Write.Decided.class, batch))
                + chunks("recent_chunk", only(Write.Chunk.class, batch))
                + actions(only(Write.Acted.class, batch))
                + jobs(only(Write.Finished.class, batch));
    }

    long chunks(String table, List<Write.Chunk> chunks) {
        run(
                "insert into " + table + " (resource_id, at_ms, bytes, points, readings) values (?, ?, ?, ?, ?)",
                chunks,
                it -> row(it.resource(), it.millis(), it.bytes(), it.points(), it.readings()));
        return bytes(chunks);
    }

    private void seen(List<Write.Seen> seen) {
        int[] known = run(
                "update resource set last_seen_ms = greatest(last_seen_ms, ?) where id = ?",
                seen,
                it -> row(it.millis(), it.resource()));
        Map<Long, Write.Seen> added = new LinkedHashMap<>();
        for (int i = 0; i < known.length; i++) {
            if (known[i] == 0) {
                added.putIfAbsent(seen.get(i).resource(), seen.get(i));
            }
        }
        List<Write.Seen> fresh = List.copyOf(added.values());
        run(
                "insert into resource (id, kind, namespace, name, uid, first_seen_ms, last_seen_ms)"
                        + " values (?, ?, ?, ?, ?, ?, ?)",
                fresh,
                it -> row(
                        it.resource(),
                        it.id().kind().title(),
                        it.id().namespace(),
                        it.id().name(),
                        it.id().uid(),
                        it.millis(),
                        it.millis()));
        // A name has one holder at a time, so an earlier one was deleted while nobody was watching.
        run(
                "update resource set deleted_ms = ? where namespace = ? and name = ? and kind = ?"
                        + " and first_seen_ms < ? and deleted_ms is null",
                fresh,
                it -> row(
                        it.millis(),
                        it.id().namespace(),
                        it.id().name(),
                        it.id().kind().title(),
                        it.millis()));
    }

    private long decisions(List<Write.Decided> decisions) {
        run(
                "insert into decision (resource_id, at_ms, bytes, size_from, size_to, reason, trouble, applied,"
                        + " explanation, details) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                decisions,
                it -> row(
                        it.resource(),
                        it.millis(),
                        it.bytes(),
                        it.from(),
                        it.to(),
                        it.reason().code(),
                        it.trouble(),
                        it.applied(),
                        it.explanation(),
                        it.details()));
        return bytes(decisions);
    }

    private long actions(List<Write.Acted> actions) {
        run(
                "insert into user_action (resource_id, at_ms, bytes, user_name, action) values (?, ?, ?, ?, ?)",
                actions,
                it -> row(it.resource(), it.millis(), it.bytes(), it.user(), it.action()));
        return bytes(actions);
    }

    /** Every restart reports the Jobs that Kubernetes still holds, so only those that are new are counted. */
    private long jobs(List<Write.Finished> jobs) {
        int[] inserted = run("""
                insert into finished_job (resource_id, at_ms, bytes, name, succeeded, created_ms, running_ms, cause)
                select id, ?, ?, ?, ?, ?, cast(? as bigint), cast(? as varchar) from resource
                where id = ? and jobs_forgotten_ms < ?
                and not exists (select 1 from finished_job where resource_id = ? and created_ms = ? and name = ?)""", jobs, it -> {
            FinishedJob job = it.job();
            long finished = Columns.millis(job.finished());
            long created = Columns.millis(job.created());
            Instant running = job.runningSince();
            return row(
                    finished,
                    it.bytes(),
                    job.name(),
                    job.succeeded(),
                    created,
                    running == null ? null : Columns.millis(running),
                    job.cause(),
                    it.resource(),
                    finished,
                    it.resource(),
                    created,
                    job.name());
        });
        List<Write.Finished> counted = IntStream.range(0, inserted.length)
                .filter(i -> inserted[i] > 0)
                .mapToObj(jobs::get)
                .toList();
        run(
                "update resource set jobs_succeeded = jobs_succeeded + ?, jobs_failed = jobs_failed + ? where id = ?",
                counted,
                it -> it.job().succeeded() ? row(1, 0, it.resource()) : row(0, 1, it.resource()));
        return bytes(counted);
    }

    private <T> int[] run(String sql, List<T> items, Function<T, Object[]> parameters) {
        return items.isEmpty()
                ? new int[0]
                : jdbc.batchUpdate(sql, items.stream().map(parameters).toList());
    }

    @SuppressWarnings("NullAway") // JdbcTemplate binds null elements, although its batch signature does not say so.
    static Object[] row(@Nullable Object... values) {
        return values;
    }

    private static <T extends Write> List<T> only(Class<T> type, List<Write> batch) {
        return batch.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private static long bytes(List<? extends Write> writes) {
        return writes.stream().mapToLong(Write::bytes).sum();
    }
}
