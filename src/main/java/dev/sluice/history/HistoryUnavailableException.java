package dev.sluice.history;

import org.jspecify.annotations.Nullable;

/** The database cannot be used just now. The message says why, and is fit to show to users. */
public class HistoryUnavailableException extends RuntimeException {

    public HistoryUnavailableException(String problem, @Nullable Throwable cause) {
        super("History is unavailable: " + problem, cause);
    }
}
