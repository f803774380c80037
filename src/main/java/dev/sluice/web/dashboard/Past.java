package dev.sluice.web.dashboard;

import dev.sluice.history.HistoryUnavailableException;
import java.util.Optional;
import java.util.function.Supplier;

/** Live state needs no database, so a page that shows both still shows that much while the database is down. */
final class Past {

    private Past() {}

    static <T> Optional<T> ifAvailable(Supplier<T> query) {
        try {
            return Optional.of(query.get());
        } catch (HistoryUnavailableException e) {
            return Optional.empty();
        }
    }
}
