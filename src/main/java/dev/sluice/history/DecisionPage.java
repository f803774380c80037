package dev.sluice.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code next} is the cursor for the following page, and null on the last. */
public record DecisionPage(
        List<StoredDecision> items, @Nullable String next) {}
