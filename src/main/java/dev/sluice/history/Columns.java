package dev.sluice.history;

import dev.sluice.decision.ResourceId;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How values are spelled in columns. */
final class Columns {

    private static final Instant LATEST = Instant.parse("9999-12-31T00:00:00Z");

    private Columns() {}

    /** The resource's primary key. Among a million resources, two share one with a chance of 3 in 100 million. */
    static long key(ResourceId id) {
        UUID digest = UUID.nameUUIDFromBytes(id.uid().getBytes(StandardCharsets.UTF_8));
        return digest.getMostSignificantBits() ^ digest.getLeastSignificantBits();
    }

    /** Callers may ask for any span, Instant.MIN to Instant.MAX included. */
    static long millis(Instant time) {
        return time.isBefore(Instant.EPOCH) ? 0 : (time.isAfter(LATEST) ? LATEST : time).toEpochMilli();
    }

    static @Nullable Instant instant(@Nullable Long millis) {
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }

    /** PostgreSQL refuses NUL in text, and one in a source's error message must not cost a whole batch. */
    static String text(String text) {
        return text.replace('\0', '\uFFFD');
    }

    static ResourceId resource(String kind, String namespace, String name, String uid) {
        ResourceId.Kind known = Arrays.stream(ResourceId.Kind.values())
                .filter(candidate -> candidate.title().equals(kind))
                .findFirst()
                .orElseThrow();
        return new ResourceId(known, namespace, name, uid);
    }
}
