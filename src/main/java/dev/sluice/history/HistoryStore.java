package dev.sluice.history;

import com.zaxxer.hikari.HikariConfig;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Consumer;

/** History, put together. Opening it neither waits for the database nor fails with it. */
public final class HistoryStore implements HistoryStatus, AutoCloseable {

    private final Database database;
    private final WriteBuffer buffer;
    private final SharedSnapshots snapshots;
    private final Writer writer;
    private final Entities entities;
    private final Queries queries;

    private HistoryStore(HistorySettings settings, Consumer<HikariConfig> tuning, InstantSource clock) {
        database = new Database(settings, tuning);
        buffer = new WriteBuffer(settings.bufferSize().toBytes());
        snapshots = new SharedSnapshots(database, !settings.embedded());
        writer = new Writer(database, buffer, snapshots, settings.maxAge(), clock);
        entities = new Entities(database);
        queries = new Queries(database, entities, writer.recorder(), clock);
    }

    public static HistoryStore open(HistorySettings settings, InstantSource clock) {
        return open(settings, _ -> {}, clock);
    }

    static HistoryStore open(HistorySettings settings, Consumer<HikariConfig> tuning, InstantSource clock) {
        HistoryStore store = new HistoryStore(settings, tuning, clock);
        store.writer.start();
        return store;
    }

    public Recorder recorder() {
        return writer.recorder();
    }

    public History history() {
        return queries;
    }

    public SharedState sharedState() {
        return snapshots;
    }

    /** Waits until all that is due has been written, packed and trimmed. False if that takes longer than the limit. */
    public boolean settle(Duration limit) throws InterruptedException {
        return writer.settle(limit);
    }

    @Override
    public Optional<String> problem() {
        return database.problem();
    }

    @Override
    public long droppedObservations() {
        return buffer.droppedObservations();
    }

    @Override
    public long droppedDecisions() {
        return buffer.droppedDecisions();
    }

    @Override
    public long droppedOthers() {
        return buffer.droppedOthers();
    }

    /** What waits to be written. */
    long bufferedBytes() {
        return buffer.bytes();
    }

    @Override
    public long storedBytes() {
        return writer.storedBytes();
    }

    /** Stores what is still in memory, if the database takes it within a few seconds. */
    @Override
    public void close() {
        entities.close();
        try {
            writer.stop();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
