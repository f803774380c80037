package dev.sluice.history;

import dev.sluice.decision.ResourceId;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Answers questions about the past. Spans include both ends. Every method throws {@link HistoryUnavailableException}
 * while the database is down, and none checks who is asking.
 */
public interface History {

    int MAX_PAGE = 1000;
    int MAX_POINTS = 2000;

    /**
     * Stored decisions, newest first.
     *
     * @param cursor the {@code next} of the page before; null for the first
     * @throws IllegalArgumentException with a message for users, for a bad cursor or a limit outside 1 to MAX_PAGE
     */
    DecisionPage decisions(ResourceId id, DecisionFilter filter, @Nullable String cursor, int limit);

    /** Who paused, resumed or asked for a read, newest first. */
    List<Action> actions(ResourceId id, Instant from, Instant to, int limit);

    /**
     * Lines for a chart, of at most the given number of points.
     *
     * @throws IllegalArgumentException with a message for users, for an empty span or points outside 1 to MAX_POINTS
     */
    Series series(ResourceId id, Instant from, Instant to, int points);

    /** Each given resource's recent size. */
    Map<ResourceId, Sparkline> sparklines(Collection<ResourceId> ids);

    /** Feeds everything recorded in the span to the consumer, oldest first. */
    void recorded(ResourceId id, Instant from, Instant to, Consumer<Recorded> consumer);

    JobTotals jobTotals(ResourceId id);

    /** Finished Jobs that were created in the span, newest first. */
    List<FinishedJob> finishedJobs(ResourceId id, Instant from, Instant to, int limit);

    /** Every resource that has had this name and still has history, newest first. */
    List<KnownResource> named(ResourceId.Kind kind, String namespace, String name);

    /**
     * Deleted resources that still have history, most recently deleted first.
     *
     * @param namespaces null for all
     */
    List<KnownResource> deleted(@Nullable Collection<String> namespaces, int limit);
}
