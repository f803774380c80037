package dev.sluice.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Decision;
import dev.sluice.decision.ResourceId;
import dev.sluice.testkit.LocalPostgres;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.util.unit.DataSize;

/** A store on a clock that the test moves. */
final class Rig implements AutoCloseable {

    static final Instant START = Instant.parse("2030-03-01T12:00:00Z");

    final HistorySettings settings;
    volatile Instant now = START;
    HistoryStore store;

    Rig(HistorySettings settings) {
        this.settings = settings;
        store = HistoryStore.open(settings, () -> now);
    }

    static HistorySettings embedded(Path directory) {
        return settings(directory, null);
    }

    static HistorySettings postgres(LocalPostgres server) {
        return settings(Path.of("unused"), server.jdbcUrl(server.newDatabase()) + "?sslmode=disable");
    }

    static HistorySettings settings(Path directory, String url) {
        return new HistorySettings(
                directory,
                url,
                LocalPostgres.USER,
                LocalPostgres.PASSWORD,
                Duration.ofDays(30),
                DataSize.ofGigabytes(1),
                DataSize.ofMegabytes(16));
    }

    static HistorySettings limited(HistorySettings base, DataSize maxSize, DataSize buffer) {
        return new HistorySettings(
                base.dataDir(), base.url(), base.username(), base.password(), base.maxAge(), maxSize, buffer);
    }

    static Instant at(long seconds) {
        return START.plusSeconds(seconds);
    }

    Recorder recorder() {
        return store.recorder();
    }

    History history() {
        return store.history();
    }

    /** Sets the clock, and evaluates at that time. */
    void evaluate(ResourceId id, long seconds, int from, int to, long backlog) {
        now = at(seconds);
        Samples.evaluate(recorder(), id, now, from, to, backlog);
    }

    void seed(ResourceId id, long seconds) {
        recorder().seeded(id, at(seconds), 1, false, null, false);
    }

    void settle() throws InterruptedException {
        assertThat(store.settle(Duration.ofSeconds(90)))
                .as("settled; %s", store.problem())
                .isTrue();
    }

    void settleAt(Instant time) throws InterruptedException {
        now = time;
        settle();
    }

    void restart() {
        store.close();
        store = HistoryStore.open(settings, () -> now);
    }

    List<Recorded> recorded(ResourceId id) {
        List<Recorded> all = new ArrayList<>();
        history().recorded(id, Instant.MIN, Instant.MAX, all::add);
        return all;
    }

    Optional<StoredDecision> latest(ResourceId id) {
        return history().decisions(id, DecisionFilter.ALL, null, 1).items().stream()
                .findFirst();
    }

    List<Gap> gaps(ResourceId id, Instant from, Instant to) {
        return history().series(id, from, to, 1).gaps();
    }

    /** Oldest first. */
    List<Decision> decisions(ResourceId id) {
        List<Decision> all = new ArrayList<>();
        String cursor = null;
        do {
            DecisionPage page = history().decisions(id, DecisionFilter.ALL, cursor, History.MAX_PAGE);
            page.items().forEach(item -> all.add(item.decision()));
            cursor = page.next();
        } while (cursor != null);
        return all.reversed();
    }

    @Override
    public void close() {
        store.close();
    }
}
