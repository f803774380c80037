package dev.sluice.history;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.util.unit.DataSize;

/**
 * Where history is kept, and how much of it.
 *
 * @param url null for the embedded database under {@code dataDir}
 * @param maxSize the most that the database is to take on disk
 * @param bufferSize the most that waits in memory while the database is down
 */
public record HistorySettings(
        Path dataDir,
        @Nullable String url,
        @Nullable String username,
        @Nullable String password,
        Duration maxAge,
        DataSize maxSize,
        DataSize bufferSize) {

    private static final DataSize LEAST_SIZE = DataSize.ofMegabytes(16);
    private static final DataSize LEAST_BUFFER = DataSize.ofKilobytes(64);

    public HistorySettings {
        require(
                url == null || url.startsWith("jdbc:postgresql:") || url.startsWith("jdbc:h2:"),
                "spring.datasource.url must start with jdbc:postgresql: or jdbc:h2:, or be left unset");
        require(
                url != null || !dataDir.toAbsolutePath().toString().contains(";"),
                "sluice.data-dir cannot contain ';'");
        require(maxAge.compareTo(Duration.ofMinutes(1)) >= 0, "sluice.history.max-age must be at least 1m, as in 30d");
        require(maxSize.compareTo(LEAST_SIZE) >= 0, "sluice.history.max-size must be at least 16MB, as in 2GB");
        require(
                bufferSize.compareTo(LEAST_BUFFER) >= 0,
                "sluice.history.buffer-size must be at least 64KB, as in 16MB");
    }

    static HistorySettings bind(Binder binder) {
        String url = binder.bind("spring.datasource.url", String.class).orElse(null);
        return new HistorySettings(
                Path.of(binder.bind("sluice.data-dir", String.class).orElseGet(() -> "data")),
                url == null || url.isBlank() ? null : url.strip(),
                binder.bind("spring.datasource.username", String.class).orElse(null),
                binder.bind("spring.datasource.password", String.class).orElse(null),
                binder.bind("sluice.history.max-age", Duration.class).get(),
                binder.bind("sluice.history.max-size", DataSize.class).get(),
                binder.bind("sluice.history.buffer-size", DataSize.class).get());
    }

    boolean embedded() {
        return url == null || url.startsWith("jdbc:h2:");
    }

    /** Leaves out the URL and the password. */
    @Override
    public String toString() {
        return embedded() ? "H2" : "PostgreSQL";
    }

    private static void require(boolean holds, String message) {
        if (!holds) {
            throw new IllegalArgumentException(message);
        }
    }
}
