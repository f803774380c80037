package dev.sluice.web.api;

import dev.sluice.history.History;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** Part of a list. {@code next} is the cursor for the following part, and null on the last. */
record Page<T>(List<T> items, @Nullable String next) {

    static int checkedLimit(int limit) {
        if (limit < 1 || limit > History.MAX_PAGE) {
            throw new ResponseStatusException(
                    HttpStatus.BAD_REQUEST, "The parameter limit must be from 1 to " + History.MAX_PAGE + ".");
        }
        return limit;
    }
}
