package dev.sluice.web.dashboard;

import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import dev.sluice.history.Action;
import dev.sluice.history.DecisionFilter;
import dev.sluice.history.DecisionPage;
import dev.sluice.history.History;
import dev.sluice.history.StoredDecision;
import dev.sluice.web.fleet.Refusals;
import dev.sluice.web.fleet.Span;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A page of decisions, newest first, with what people did in between.
 *
 * @param next the cursor for older decisions; null if there are none
 * @param oldest where this page's actions end, and the next page's begin
 */
public record Timeline(List<Entry> entries, @Nullable String next, Instant oldest, DecisionFilter filter) {

    /** Holds a decision or an action. */
    public record Entry(
            String key,
            Instant time,
            @Nullable StoredDecision stored,
            @Nullable Action action) {}

    static Timeline load(
            History history,
            ResourceId id,
            DecisionFilter filter,
            @Nullable String cursor,
            @Nullable Instant before,
            int limit) {
        DecisionPage page = Refusals.asBadRequest(() -> history.decisions(id, filter, cursor, limit));
        Instant oldest = page.next() == null
                ? Instant.EPOCH
                : page.items().getLast().decision().time();
        List<Entry> entries = new ArrayList<>();
        for (StoredDecision stored : page.items()) {
            entries.add(new Entry("decision-" + stored.id(), stored.decision().time(), stored, null));
        }
        if (filter.reasons().isEmpty() && !filter.changesOnly() && !filter.troubleOnly()) {
            Instant newest = Span.open(null, before).to().minusMillis(1);
            for (Action action : history.actions(id, oldest, newest, limit)) {
                entries.add(new Entry("action-" + action.time().toEpochMilli(), action.time(), null, action));
            }
        }
        entries.sort(Comparator.comparing(Entry::time).reversed());
        return new Timeline(entries, page.next(), oldest, filter);
    }

    /** The choices for the filter. */
    public List<Reason> reasons() {
        return List.of(Reason.values());
    }
}
