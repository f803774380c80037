package dev.sluice.history;

import dev.sluice.decision.ResourceId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a resource's entries in order, from wherever they are: packed, recent, or not yet written. */
final class Chunks {

    /** A page of packed rows is a day, and at most about 24 MiB when inflated one by one. */
    private static final int PAGE = 24;

    private static final byte[] NONE = {};

    private final Database database;
    private final BufferedRecorder recorder;

    Chunks(Database database, BufferedRecorder recorder) {
        this.database = database;
        this.recorder = recorder;
    }

    /**
     * Shows the visitor each entry, from at least one before the given time, until it returns false.
     *
     * @param withReadings whether the visitor will ask for {@link ChunkReader#entry()}
     */
    void visit(ResourceId id, long from, boolean withReadings, Predicate<ChunkReader> visitor) {
        long key = Columns.key(id);
        List<Write.Chunk> unstored = recorder.unstored(id);
        long start = lastBefore(key, from);
        String columns = "select id, resource_id, at_ms, points" + (withReadings ? ", readings" : "");
        List<Row> recent = rows(
                columns + " from recent_chunk where resource_id = ? and at_ms >= ? order by at_ms, id", key, start);
        Tail tail = new Tail(recent, unstored, start);
        long afterMillis = start;
        long afterId = Long.MIN_VALUE;
        List<Row> page;
        do {
            page = rows(
                    columns + " from packed_chunk where resource_id = ? and at_ms >= ? and (at_ms > ? or id > ?)"
                            + " order by resource_id, at_ms, id limit " + PAGE,
                    key,
                    afterMillis,
                    afterMillis,
                    afterId);
            for (Row row : page) {
                if (!tail.visitPacked(row, visitor)) {
                    return;
                }
                afterMillis = row.chunk().millis();
                afterId = row.id();
            }
        } while (page.size() == PAGE);
        tail.visitRest(visitor);
    }

    /** The same for many resources in two queries, for chunks that end at or after the given time. */
    void visitAll(Map<ResourceId, ? extends Predicate<ChunkReader>> visitors, long start) {
        Map<ResourceId, List<Write.Chunk>> unstored = new HashMap<>();
        visitors.keySet().forEach(id -> unstored.put(id, recorder.unstored(id)));
        Long[] keys = visitors.keySet().stream().map(Columns::key).toArray(Long[]::new);
        Map<Long, List<Row>> recent = byResource("recent_chunk", keys, start);
        Map<Long, List<Row>> packed = byResource("packed_chunk", keys, start);
        visitors.forEach((id, visitor) -> {
            long key = Columns.key(id);
            Tail tail = new Tail(recent.getOrDefault(key, List.of()), unstored.getOrDefault(id, List.of()), start);
            if (packed.getOrDefault(key, List.of()).stream().allMatch(row -> tail.visitPacked(row, visitor))) {
                tail.visitRest(visitor);
            }
        });
    }

    private Map<Long, List<Row>> byResource(String table, Long[] keys, long start) {
        // A join and not IN, with which H2 would walk each resource's whole index range.
        String sql =
                "select c.id, c.resource_id, c.at_ms, c.points from unnest(cast(? as bigint array)) as wanted (resource)"
                        + " join " + table
                        + " c on c.resource_id = wanted.resource and c.at_ms >= ? order by c.at_ms, c.id";
        return rows(sql, keys, start).stream()
                .collect(Collectors.groupingBy(row -> row.chunk().resource()));
    }

    private long lastBefore(long key, long millis) {
        String latest = "coalesce((select max(at_ms) from %s where resource_id = ? and at_ms < ?), 0)";
        String sql =
                "select greatest(" + latest.formatted("recent_chunk") + ", " + latest.formatted("packed_chunk") + ")";
        return database.query(() ->
                Objects.requireNonNull(database.jdbc().queryForObject(sql, Long.class, key, millis, key, millis)));
    }

    private List<Row> rows(String sql, Object... parameters) {
        return database.query(() -> database.jdbc().query(sql, (row, _) -> row(row), parameters));
    }

    private static Row row(ResultSet row) throws SQLException {
        byte[] readings = row.getMetaData().getColumnCount() > 4 ? row.getBytes(5) : NONE;
        return new Row(row.getLong(1), new Write.Chunk(row.getLong(2), row.getLong(3), row.getBytes(4), readings, 0));
    }

    private record Row(long id, Write.Chunk chunk) {}

    /**
     * The chunks that were not packed when the query began. A chunk moves from memory to the recent table to the packed
     * one, and they are looked at in that order, so one that moves meanwhile is met twice and never missed.
     */
    private static final class Tail {

        private final Map<ChunkReader.Identity, Write.Chunk> chunks = new LinkedHashMap<>();

        Tail(List<Row> recent, List<Write.Chunk> unstored, long start) {
            Stream.concat(recent.stream().map(Row::chunk), unstored.stream())
                    .filter(chunk -> chunk.millis() >= start)
                    .forEach(chunk -> chunks.putIfAbsent(ChunkReader.identity(chunk.points()), chunk));
        }

        boolean visitPacked(Row row, Predicate<ChunkReader> visitor) {
            Write.Chunk packed = row.chunk();
            return visit(
                    new ChunkReader(Packer.inflate(packed.points()), Packer.inflate(packed.readings()), chunks::remove),
                    visitor);
        }

        void visitRest(Predicate<ChunkReader> visitor) {
            for (Write.Chunk chunk : chunks.values()) {
                if (!visit(new ChunkReader(chunk.points(), chunk.readings(), _ -> {}), visitor)) {
                    return;
                }
            }
        }

        private static boolean visit(ChunkReader reader, Predicate<ChunkReader> visitor) {
            while (reader.next()) {
                if (!visitor.test(reader)) {
                    return false;
                }
            }
            return true;
        }
    }
}
