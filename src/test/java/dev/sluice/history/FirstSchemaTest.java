package dev.sluice.history;

import static dev.sluice.history.Rig.START;
import static dev.sluice.history.Rig.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.ResourceId;
import dev.sluice.testkit.LocalPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * first-schema.mv.db was written by the first release, with what {@link #holdsEverything} expects. It stands for every
 * user's database, so it is never written again: when this fails, the migration or the reader is at fault.
 */
class FirstSchemaTest {

    static final ResourceId ORDERS = new ResourceId(ResourceId.Kind.SCALED_OBJECT, "shop", "orders", "uid-1");
    static final ResourceId THUMBNAILS = new ResourceId(ResourceId.Kind.SCALED_JOB, "media", "thumbnails", "uid-2");
    static final Script PACKED = Script.of(11, START, 80);
    static final Script RECENT = Script.of(12, at(7200), 40);

    @TempDir
    Path directory;

    @BeforeEach
    void copySample() throws IOException {
        try (InputStream sample = getClass().getResourceAsStream("first-schema.mv.db")) {
            Files.copy(sample, directory.resolve("history.mv.db"));
        }
    }

    @Test
    void theEmbeddedFileOpensWhole() throws Exception {
        holdsEverything(Rig.embedded(directory));
    }

    @Test
    void theSameRowsOpenWholeInPostgres() throws Exception {
        HistorySettings settings = Rig.postgres(LocalPostgres.shared());
        var postgres = new DriverManagerDataSource(settings.url(), settings.username(), settings.password());
        Flyway.configure().dataSource(postgres).target("1").load().migrate();
        try (var sample = new SingleConnectionDataSource(
                        Database.embeddedUrl(directory.resolve("history").toString()), true);
                var target = new SingleConnectionDataSource(postgres.getConnection(), true)) {
            for (String table : List.of(
                    "resource", "decision", "recent_chunk", "packed_chunk", "user_action", "finished_job", "ledger")) {
                var insert = new SimpleJdbcInsert(target).withTableName(table);
                new JdbcTemplate(sample).queryForList("select * from " + table).forEach(insert::execute);
            }
        }

        holdsEverything(settings);
    }

    private static void holdsEverything(HistorySettings settings) throws InterruptedException {
        try (var rig = new Rig(settings)) {
            rig.settle();
            History history = rig.history();
            List<Recorded> entries = new ArrayList<>(PACKED.entries());
            entries.addAll(RECENT.entries());
            entries.add(new Recorded.Released(at(9000)));

            assertThat(rig.recorded(ORDERS)).isEqualTo(entries);
            assertThat(rig.decisions(ORDERS))
                    .isEqualTo(Stream.concat(PACKED.decisions().stream(), RECENT.decisions().stream())
                            .toList());
            assertThat(history.actions(ORDERS, Instant.MIN, Instant.MAX, 10))
                    .containsExactly(new Action(at(60), "alice", "pause at 3"));
            assertThat(history.deleted(null, 10)).containsExactly(new KnownResource(ORDERS, START, at(9000)));
            assertThat(history.jobTotals(THUMBNAILS)).isEqualTo(new JobTotals(1, 1));
            assertThat(history.finishedJobs(THUMBNAILS, Instant.MIN, Instant.MAX, 10))
                    .containsExactly(
                            new FinishedJob("bad", false, at(70), null, at(100), "BackoffLimitExceeded"),
                            new FinishedJob("good", true, at(20), at(30), at(50), null));
        }
    }
}
