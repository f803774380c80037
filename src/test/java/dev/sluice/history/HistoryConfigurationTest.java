package dev.sluice.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.LocalPostgres;
import dev.sluice.testkit.Scratch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.ConfigDataApplicationContextInitializer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class HistoryConfigurationTest {

    private final ApplicationContextRunner application = new ApplicationContextRunner()
            .withInitializer(new ConfigDataApplicationContextInitializer())
            .withPropertyValues("spring.config.location=classpath:history.yaml")
            .withUserConfiguration(HistoryConfiguration.class);

    @Test
    void keepsAFileUnderARelativeDataDirectory() {
        Path directory = Path.of("").toAbsolutePath().relativize(Scratch.directory("history"));
        application.withPropertyValues("sluice.data-dir=" + directory).run(context -> {
            assertThat(context.getBean(History.class).sparklines(List.of(Samples.resource("new"))))
                    .hasSize(1);
            assertThat(context.getBean(SharedState.class).enabled()).isFalse();
            assertThat(directory.resolve("history.mv.db")).exists();
        });
    }

    @Test
    void usesSpringsDataSourceSettings() {
        LocalPostgres postgres = LocalPostgres.shared();
        application
                .withPropertyValues(
                        "spring.datasource.url=" + postgres.jdbcUrl(postgres.newDatabase()),
                        "spring.datasource.hikari.username=" + LocalPostgres.USER,
                        "spring.datasource.password=" + LocalPostgres.PASSWORD)
                .run(context -> {
                    assertThat(context.getBean(SharedState.class).enabled()).isTrue();
                    assertThat(context.getBean(SharedState.class).poll(0).snapshots())
                            .isEmpty();
                });
    }

    @Test
    void refusesALimitWithoutItsUnitAndADatabaseThatItCannotUse() {
        application
                .withPropertyValues("sluice.history.max-age=30")
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasRootCauseMessage("sluice.history.max-age must be at least 1m, as in 30d"));
        application
                .withPropertyValues("spring.datasource.url=postgres://127.0.0.1/sluice")
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContaining("must start with jdbc:postgresql:"));
    }
}
