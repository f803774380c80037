package dev.sluice.history;

import dev.sluice.decision.ResourceId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes each resource's live state, as opaque JSON, to the replicas and shards that share the database. */
public interface SharedState {

    /** False with the embedded database, which no other process can open. The other methods then do nothing. */
    boolean enabled();

    /** Never blocks or throws. The latest snapshot of each resource is written within a second, or after an outage. */
    void publish(ResourceId id, String json);

    /** Withdraws a deleted resource's snapshot. Never blocks or throws. */
    void remove(ResourceId id);

    /**
     * What any process, this one included, has published or removed since an earlier poll.
     *
     * @param cursor 0 for everything, else the cursor that the last poll gave
     * @throws HistoryUnavailableException while the database is down
     */
    Changes poll(long cursor);

    record Changes(List<Snapshot> snapshots, long cursor) {}

    /** {@code json} is null when the snapshot was removed. */
    record Snapshot(ResourceId id, @Nullable String json) {}
}
