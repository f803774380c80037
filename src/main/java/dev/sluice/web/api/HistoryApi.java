package dev.sluice.web.api;

import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import dev.sluice.history.Action;
import dev.sluice.history.DecisionFilter;
import dev.sluice.history.DecisionPage;
import dev.sluice.history.History;
import dev.sluice.history.JobTotals;
import dev.sluice.history.KnownResource;
import dev.sluice.history.Series;
import dev.sluice.web.access.Caller;
import dev.sluice.web.fleet.Address;
import dev.sluice.web.fleet.Incarnations;
import dev.sluice.web.fleet.Refusals;
import dev.sluice.web.fleet.Span;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.MediaType;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

/** The past. Where a path takes a uid, it picks a deleted resource of the same name. */
@Lazy
@RestController
@RequestMapping(path = "/api/v1", produces = MediaType.APPLICATION_JSON_VALUE)
@Tag(name = "History")
class HistoryApi {

    private final Incarnations incarnations;
    private final History history;
    private final JsonMapper json;

    HistoryApi(Incarnations incarnations, History history, JsonMapper json) {
        this.incarnations = incarnations;
        this.history = history;
        this.json = json;
    }

    @GetMapping(Address.PATTERN + "/decisions")
    @Operation(summary = "List recorded decisions, newest first")
    Page<DecisionJson> listDecisions(
            @AuthenticationPrincipal Caller caller,
            Address address,
            @RequestParam(required = false) @Nullable String uid,
            @RequestParam(required = false) @Nullable Instant from,
            @RequestParam(required = false) @Nullable Instant to,
            @RequestParam(defaultValue = "") Set<Reason> reason,
            @RequestParam(defaultValue = "false") boolean changes,
            @RequestParam(defaultValue = "false") boolean trouble,
            @RequestParam(required = false) @Nullable String cursor,
            @RequestParam(defaultValue = "100") int limit) {
        ResourceId id = incarnations.resolve(caller, address, uid);
        DecisionFilter filter = Span.open(from, to).decisions(reason, changes, trouble);
        DecisionPage page =
                Refusals.asBadRequest(() -> history.decisions(id, filter, cursor, Page.checkedLimit(limit)));
        return new Page<>(page.items().stream().map(DecisionJson::of).toList(), page.next());
    }

    @GetMapping(
            path = Address.PATTERN + "/decisions.{format:json|csv}",
            produces = {MediaType.APPLICATION_JSON_VALUE, "text/csv"})
    @Operation(summary = "Download every matching decision, newest first, as JSON or CSV")
    void exportDecisions(
            @AuthenticationPrincipal Caller caller,
            Address address,
            @PathVariable String format,
            @RequestParam(required = false) @Nullable String uid,
            @RequestParam(required = false) @Nullable Instant from,
            @RequestParam(required = false) @Nullable Instant to,
            @RequestParam(defaultValue = "") Set<Reason> reason,
            @RequestParam(defaultValue = "false") boolean changes,
            @RequestParam(defaultValue = "false") boolean trouble,
            HttpServletResponse response)
            throws IOException {
        ResourceId id = incarnations.resolve(caller, address, uid);
        DecisionFilter filter = Span.open(from, to).decisions(reason, changes, trouble);
        Iterator<DecisionJson> all = everyPage(id, filter);
        if (format.equals("csv")) {
            Downloads.csv(all, Downloads.open(response, id, "decisions.csv", "text/csv;charset=UTF-8"));
        } else {
            Downloads.json(all, json, Downloads.open(response, id, "decisions.json", MediaType.APPLICATION_JSON_VALUE));
        }
    }

    @GetMapping(Address.PATTERN + "/series")
    @Operation(summary = "Get readings, sizes and Job states over time, with fallback periods, errors and gaps")
    Series getSeries(
            @AuthenticationPrincipal Caller caller,
            Address address,
            @RequestParam(required = false) @Nullable String uid,
            @RequestParam(required = false) @Nullable Instant from,
            @RequestParam(required = false) @Nullable Instant to,
            @RequestParam(defaultValue = "300") int points) {
        ResourceId id = incarnations.resolve(caller, address, uid);
        Span span = Span.of(from, to, Duration.ofHours(1));
        return Refusals.asBadRequest(() -> history.series(id, span.from(), span.to(), points));
    }

    @GetMapping(Address.PATTERN + "/actions")
    @Operation(summary = "List who paused, resumed or asked for a read, newest first")
    Items<Action> listActions(
            @AuthenticationPrincipal Caller caller,
            Address address,
            @RequestParam(required = false) @Nullable String uid,
            @RequestParam(required = false) @Nullable Instant from,
            @RequestParam(required = false) @Nullable Instant to,
            @RequestParam(defaultValue = "100") int limit) {
        ResourceId id = incarnations.resolve(caller, address, uid);
        Span span = Span.open(from, to);
        return new Items<>(history.actions(id, span.from(), span.to(), Page.checkedLimit(limit)));
    }

    @GetMapping(Address.PATTERN + "/job-totals")
    @Operation(summary = "Count every Job that has finished, including those since removed")
    JobTotals getJobTotals(
            @AuthenticationPrincipal Caller caller,
            Address address,
            @RequestParam(required = false) @Nullable String uid) {
        return history.jobTotals(incarnations.resolve(caller, address, uid));
    }

    @GetMapping(Address.PATTERN + "/incarnations")
    @Operation(summary = "List the resources that have had this name and still have history, newest first")
    Items<Incarnation> listIncarnations(@AuthenticationPrincipal Caller caller, Address address) {
        return Incarnation.all(incarnations.named(caller, address));
    }

    @GetMapping("/deleted")
    @Operation(summary = "List deleted resources that still have history, most recently deleted first")
    Items<Incarnation> listDeleted(
            @AuthenticationPrincipal Caller caller, @RequestParam(defaultValue = "") String namespace) {
        return Incarnation.all(incarnations.deleted(caller, namespace));
    }

    /** Fetches the first page at once, so that an outage is known before the answer begins, and the rest on demand. */
    private Iterator<DecisionJson> everyPage(ResourceId id, DecisionFilter filter) {
        return Stream.iterate(
                        Optional.of(history.decisions(id, filter, null, History.MAX_PAGE)),
                        Optional::isPresent,
                        page -> page.map(DecisionPage::next)
                                .map(cursor -> history.decisions(id, filter, cursor, History.MAX_PAGE)))
                .flatMap(page -> page.orElseThrow().items().stream())
                .map(DecisionJson::of)
                .iterator();
    }

    record Incarnation(
            String kind,
            String namespace,
            String name,
            String uid,
            Instant firstSeen,
            @Nullable Instant deleted) {

        static Items<Incarnation> all(List<KnownResource> known) {
            return new Items<>(known.stream().map(Incarnation::of).toList());
        }

        private static Incarnation of(KnownResource known) {
            ResourceId id = known.id();
            return new Incarnation(
                    id.kind().title(), id.namespace(), id.name(), id.uid(), known.firstSeen(), known.deleted());
        }
    }
}
