package dev.sluice.history;

import dev.sluice.decision.ResourceId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps each resource's latest snapshot until the writer stores it, and reads those of other processes. */
final class SharedSnapshots implements SharedState {

    private static final int BATCH = 2000;

    private final Database database;
    private final boolean enabled;
    private final Map<ResourceId, Snapshot> waiting = new ConcurrentHashMap<>();

    SharedSnapshots(Database database, boolean enabled) {
        this.database = database;
        this.enabled = enabled;
    }

    @Override
    public boolean enabled() {
        return enabled;
    }

    @Override
    public void publish(ResourceId id, String json) {
        if (enabled) {
            waiting.put(id, new Snapshot(id, json));
        }
    }

    @Override
    public void remove(ResourceId id) {
        if (enabled) {
            waiting.put(id, new Snapshot(id, null));
        }
    }

    @Override
    public Changes poll(long cursor) {
        if (!enabled) {
            return new Changes(List.of(), cursor);
        }
        return database.query(() -> {
            long latest = version();
            // A database that was restored from a backup has gone back in time, so everything is news.
            long after = latest < cursor ? 0 : cursor;
            List<Snapshot> changed = database.jdbc()
                    .query(
                            "select kind, namespace, name, uid, snapshot from shared_state"
                                    + " where version > ? and version <= ? order by version",
                            (row, _) -> new Snapshot(
                                    Columns.resource(
                                            row.getString(1), row.getString(2), row.getString(3), row.getString(4)),
                                    row.getString(5)),
                            after,
                            latest);
            return new Changes(changed, latest);
        });
    }

    void store() {
        List<Snapshot> all = List.copyOf(waiting.values());
        for (int start = 0; start < all.size(); start += BATCH) {
            List<Snapshot> batch = all.subList(start, Math.min(all.size(), start + BATCH));
            database.transaction(() -> store(batch));
            // One that was published meanwhile stays for the next round.
            batch.forEach(snapshot -> waiting.remove(snapshot.id(), snapshot));
        }
    }

    private void store(List<Snapshot> batch) {
        database.jdbc().update("update shared_version set version = version + 1");
        long version = version();
        database.jdbc()
                .batchUpdate(
                        """
                        insert into shared_state (resource_id, kind, namespace, name, uid, version, snapshot)
                        values (?, ?, ?, ?, ?, ?, ?)
                        on conflict (resource_id) do update set version = excluded.version, snapshot = excluded.snapshot""",
                        batch.stream().map(snapshot -> row(snapshot, version)).toList());
    }

    private static Object[] row(Snapshot snapshot, long version) {
        ResourceId id = snapshot.id();
        String json = snapshot.json();
        return Inserts.row(
                Columns.key(id),
                id.kind().title(),
                id.namespace(),
                id.name(),
                id.uid(),
                version,
                json == null ? null : Columns.text(json));
    }

    private long version() {
        return Objects.requireNonNull(database.jdbc().queryForObject("select version from shared_version", Long.class));
    }
}
