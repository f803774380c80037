package dev.sluice.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class LocalPostgresTest {
    @Test
    void keepsItsDataOverAKill() throws SQLException {
        try (var postgres = LocalPostgres.start()) {
            String database = postgres.newDatabase();
            postgres.execute(database, "CREATE TABLE kept AS SELECT 7 AS n");

            postgres.server().kill();
            postgres.server().start();

            try (var connection = postgres.connect(database);
                    var rows = connection.createStatement().executeQuery("SELECT n FROM kept")) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getInt(1)).isEqualTo(7);
            }
        }
    }
}
