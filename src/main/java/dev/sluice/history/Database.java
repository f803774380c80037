package dev.sluice.history;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import jakarta.persistence.PersistenceException;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.transaction.support.TransactionTemplate;

/** The connection pool and the schema. The writer opens it, and opens it again after a failure; queries only use it. */
final class Database {

    /**
     * H2 writes commits out after a delay, so {@link #sync} is what makes one durable. Since that runs several times a
     * second, freed space can be reused after 2 s instead of 45. H2's own compaction is turned down in favour of
     * {@link Compactor}.
     */
    private static final String EMBEDDED =
            ";CACHE_SIZE=8192;RETENTION_TIME=2000;AUTO_COMPACT_FILL_RATE=50;TRACE_LEVEL_FILE=0;DB_CLOSE_ON_EXIT=FALSE";

    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final HistorySettings settings;
    private final Consumer<HikariConfig> tuning;
    private final CountDownLatch firstAttempt = new CountDownLatch(1);
    private final DelegatingDataSource source = new DelegatingDataSource() {
        @Override
        public DataSource getTargetDataSource() {
            HikariDataSource current = pool;
            if (current == null) {
                throw unavailable(null);
            }
            return current;
        }
    };
    private final JdbcTemplate jdbc = new JdbcTemplate(source);
    private final TransactionTemplate transactions = new TransactionTemplate(new DataSourceTransactionManager(source));
    private volatile @Nullable HikariDataSource pool;
    private volatile @Nullable String failure;
    private volatile long lastProgress = System.nanoTime();

    Database(HistorySettings settings, Consumer<HikariConfig> tuning) {
        this.settings = settings;
        this.tuning = tuning;
    }

    static String embeddedUrl(String file) {
        // "retry:" keeps an interrupted thread from closing the file for everyone.
        return "jdbc:h2:retry:" + file + EMBEDDED;
    }

    DataSource source() {
        return source;
    }

    JdbcTemplate jdbc() {
        return jdbc;
    }

    boolean isOpen() {
        return pool != null;
    }

    void open() throws IOException {
        if (settings.url() == null) {
            Files.createDirectories(settings.dataDir());
        }
        HikariDataSource opened = new HikariDataSource(poolSettings());
        try {
            Flyway.configure(Database.class.getClassLoader())
                    .dataSource(opened)
                    .load()
                    .migrate();
        } catch (RuntimeException e) {
            opened.close();
            throw e;
        }
        pool = opened;
    }

    void transaction(Runnable work) {
        transactions.executeWithoutResult(_ -> work.run());
    }

    /** Puts what was committed on the disk, and finds out if it cannot be. PostgreSQL's commits already have. */
    void sync() {
        jdbc.execute(settings.embedded() ? "checkpoint sync" : "select 1");
    }

    /** Takes back some of the space that old versions of rows hold. True if there may be more. PostgreSQL needs no help. */
    boolean compact(long allowed) {
        if (!settings.embedded() || !Compactor.step(jdbc, allowed)) {
            return false;
        }
        sync();
        return true;
    }

    /** The bytes that the database may take: the setting, or less on a volume that cannot hold that much. */
    long room() throws IOException {
        long limit = settings.maxSize().toBytes();
        if (settings.url() != null) {
            return limit;
        }
        // The volume's capacity and not its free space, or a neighbour that fills it for a moment would erase history.
        return Math.min(limit, Files.getFileStore(settings.dataDir()).getTotalSpace() / 10 * 8);
    }

    void worked() {
        failure = null;
        lastProgress = System.nanoTime();
        firstAttempt.countDown();
    }

    /** H2 closes itself when a write fails, and only a fresh set of connections opens it again. */
    void failed(Exception cause) {
        failure = describe(cause);
        close();
    }

    Optional<String> problem() {
        String known = failure;
        if (known == null && System.nanoTime() - lastProgress > PATIENCE.toNanos()) {
            return Optional.of("the database has not answered for more than " + PATIENCE.toSeconds() + " s");
        }
        return Optional.ofNullable(known);
    }

    /** Runs a query for a user, who gets a clear refusal at once while the database is known to be down. */
    <T> T query(Supplier<T> query) {
        try {
            if (!firstAttempt.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    || problem().isPresent()) {
                throw unavailable(null);
            }
            return query.get();
        } catch (DataAccessException | PersistenceException e) {
            throw new HistoryUnavailableException(describe(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable(e);
        }
    }

    void close() {
        HikariDataSource closing = pool;
        pool = null;
        firstAttempt.countDown();
        if (closing != null) {
            closing.close();
        }
    }

    private HistoryUnavailableException unavailable(@Nullable Throwable cause) {
        return new HistoryUnavailableException(problem().orElse("the database is not open"), cause);
    }

    private HikariConfig poolSettings() {
        HikariConfig config = new HikariConfig();
        String file = settings.dataDir()
                .toAbsolutePath()
                .normalize()
                .resolve("history")
                .toString();
        config.setPoolName("history");
        config.setJdbcUrl(Objects.requireNonNullElse(settings.url(), embeddedUrl(file)));
        // Named, because searching for a driver loads every one in the jar.
        config.setDriverClassName(settings.embedded() ? "org.h2.Driver" : "org.postgresql.Driver");
        config.setMinimumIdle(1);
        config.setMaximumPoolSize(6);
        config.setConnectionTimeout(5000);
        if (settings.url() != null) {
            config.setUsername(settings.username());
            config.setPassword(settings.password());
        }
        if (settings.embedded()) {
            // Retiring the last connection would close the database.
            config.setMaxLifetime(0);
        } else {
            config.addDataSourceProperty("ApplicationName", "sluice");
            config.addDataSourceProperty("connectTimeout", "5");
            config.addDataSourceProperty("socketTimeout", "30");
            config.addDataSourceProperty("logServerErrorDetail", "false");
            // A replica that freezes in a transaction must not keep its locks from the one that takes over.
            config.setConnectionInitSql("set idle_in_transaction_session_timeout = '10s'");
        }
        tuning.accept(config);
        return config;
    }

    /** The driver's words and, if they leave it out, the operating system's. Users see this, so no credential is in it. */
    private String describe(Throwable thrown) {
        String driver = "";
        Throwable root = thrown;
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            root = cause;
            if (cause instanceof SQLException) {
                driver = firstLine(cause.getMessage());
            }
        }
        String system = firstLine(root instanceof IOException ? root.toString() : root.getMessage());
        if (root instanceof SQLException || driver.contains(firstLine(root.getMessage()))) {
            return driver.isEmpty() ? root.toString() : driver;
        }
        return driver.isEmpty() ? system : driver + " (" + system + ")";
    }

    private String firstLine(@Nullable String message) {
        String line =
                Objects.requireNonNullElse(message, "").lines().findFirst().orElse("");
        line = line.replaceAll("jdbc:\\S+", "the configured URL").replace("; SQL statement:", "");
        String password = settings.password();
        return password == null || password.isEmpty() ? line : line.replace(password, "***");
    }
}
