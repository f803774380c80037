package dev.sluice.history;

import dev.sluice.decision.ResourceId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A resource that has history. {@code deleted} is null unless Sluice saw it go, or saw another take its name. */
public record KnownResource(
        ResourceId id, Instant firstSeen, @Nullable Instant deleted) {}
