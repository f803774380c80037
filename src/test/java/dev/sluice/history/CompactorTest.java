package dev.sluice.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class CompactorTest {

    /** H2 writes out half-done transactions when they grow large, as retention's do. Some versions then leak pages. */
    @Test
    void theFileLevelsOffThoughDeletionsAreWrittenOutBeforeTheyCommit(@TempDir Path directory) throws Exception {
        String url = Database.embeddedUrl(directory.resolve("history").toString());
        try (var source = new SingleConnectionDataSource(url, true)) {
            var jdbc = new JdbcTemplate(source);
            jdbc.execute("set retention_time 0");
            jdbc.execute("create table ring (id bigint primary key, words varchar)");
            source.getConnection().setAutoCommit(false);
            for (int round = 0; round < 100; round++) {
                jdbc.update("insert into ring select ? + x, repeat('x', 200) from system_range(0, 999)", round * 1000);
                jdbc.execute("commit");
                jdbc.update("delete from ring where id < ?", (round - 5) * 1000);
                jdbc.execute("checkpoint");
                jdbc.execute("commit");
                Compactor.step(jdbc, 0);
                jdbc.execute("checkpoint");
            }

            // Rows of 1.2 MB are left, of the 20 MB that passed through.
            assertThat(Files.size(directory.resolve("history.mv.db"))).isLessThan(12 << 20);
        }
    }
}
