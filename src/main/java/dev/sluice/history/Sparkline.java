package dev.sluice.history;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The highest size in each of the last {@link #MINUTES} minutes, oldest first; null where nothing is known. */
public record Sparkline(List<@Nullable Integer> sizes) {

    public static final int MINUTES = 30;
}
