package dev.sluice.web.dashboard;

import dev.sluice.control.ResourceView;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.ResourceId.Kind;
import dev.sluice.history.History;
import dev.sluice.history.Sparkline;
import dev.sluice.web.access.Caller;
import dev.sluice.web.fleet.Incarnations;
import dev.sluice.web.fleet.Listing;
import dev.sluice.web.fleet.Order;
import dev.sluice.web.fleet.Resources;
import dev.sluice.web.fleet.Selection;
import dev.sluice.web.fleet.State;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** The lists of living and of deleted resources. */
@Lazy
@Controller
class OverviewPage {

    private static final int ROWS = 50;

    private final Resources resources;
    private final Incarnations incarnations;
    private final History history;

    OverviewPage(Resources resources, Incarnations incarnations, History history) {
        this.resources = resources;
        this.incarnations = incarnations;
        this.history = history;
    }

    @GetMapping("/")
    String overview(
            @AuthenticationPrincipal Caller caller,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "") String namespace,
            @RequestParam(required = false) @Nullable Kind kind,
            @RequestParam(required = false) @Nullable State state,
            @RequestParam(defaultValue = "trouble") Order sort,
            @RequestParam(defaultValue = "false") boolean reverse,
            @RequestParam(defaultValue = "1") int page,
            Model model) {
        var selection = new Selection(q, namespace, kind, state, sort, reverse);
        Listing listing = resources.list(caller, selection);
        // A list may shrink while somebody is on its last page.
        int pages = Math.max(1, Math.ceilDiv(listing.size(), ROWS));
        int shown = Math.clamp(page, 1, pages);
        int offset = (shown - 1) * ROWS;
        List<ResourceView> views = listing.slice(offset, ROWS);
        Map<ResourceId, Sparkline> sparklines = Past.ifAvailable(() ->
                        history.sparklines(views.stream().map(ResourceView::id).toList()))
                .orElse(Map.of());
        List<Row> rows = views.stream()
                .map(view -> new Row(view, SparkPath.of(sparklines.get(view.id()))))
                .toList();
        model.addAttribute("selection", selection)
                .addAttribute("listing", listing)
                .addAttribute("namespaces", listing.namespaces())
                .addAttribute("observed", listing.observed())
                .addAttribute("rows", rows)
                .addAttribute("offset", offset)
                .addAttribute("page", shown)
                .addAttribute("pages", pages);
        return "overview";
    }

    @GetMapping("/deleted")
    String deleted(
            @AuthenticationPrincipal Caller caller, @RequestParam(defaultValue = "") String namespace, Model model) {
        model.addAttribute("deleted", incarnations.deleted(caller, namespace));
        return "deleted";
    }

    public record Row(ResourceView view, @Nullable SparkPath spark) {}
}
