package dev.sluice.web.dashboard;

import dev.sluice.control.ResourceView;
import dev.sluice.decision.Decision;
import dev.sluice.decision.JobState;
import dev.sluice.decision.Reason;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.TrackedJob;
import dev.sluice.decision.TriggerOutcome;
import dev.sluice.history.DecisionFilter;
import dev.sluice.history.History;
import dev.sluice.history.KnownResource;
import dev.sluice.web.access.Caller;
import dev.sluice.web.fleet.Actions;
import dev.sluice.web.fleet.Address;
import dev.sluice.web.fleet.Incarnations;
import dev.sluice.web.fleet.Resources;
import dev.sluice.web.fleet.Span;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;

/** One resource: what it is doing now, and what it has done. */
@Lazy
@Controller
class ResourcePage {

    private static final int RECENT_DECISIONS = 8;
    private static final int DECISIONS = 50;
    private static final int JOBS = 50;

    private static final List<JobState> TROUBLE_FIRST = List.of(
            JobState.STUCK, JobState.RETRYING, JobState.PENDING, JobState.RUNNING, JobState.FAILED, JobState.SUCCEEDED);

    private final Resources resources;
    private final Incarnations incarnations;
    private final Actions actions;
    private final History history;

    ResourcePage(Resources resources, Incarnations incarnations, Actions actions, History history) {
        this.resources = resources;
        this.incarnations = incarnations;
        this.actions = actions;
        this.history = history;
    }

    @GetMapping(Address.PATTERN)
    String now(
            @AuthenticationPrincipal Caller caller,
            Address address,
            @RequestParam(defaultValue = "") Set<Reason> reason,
            @RequestParam(defaultValue = "") String only,
            Model model) {
        ResourceView view = resources.find(caller, address).orElse(null);
        if (view == null) {
            return past(caller, address, null, reason, only, null, null, model);
        }
        ResourceId id = view.id();
        List<TrackedJob> jobs = resources.jobs(view);
        var timeline =
                Past.ifAvailable(() -> Timeline.load(history, id, filter(reason, only), null, null, RECENT_DECISIONS));
        model.addAttribute("id", id)
                .addAttribute("view", view)
                .addAttribute("mayAct", actions.offered(caller, view))
                .addAttribute("triggers", triggers(view))
                .addAttribute("jobs", mostTelling(jobs))
                .addAttribute("jobCount", jobs.size())
                .addAttribute("timeline", timeline.orElse(null));
        if (view.jobs() != null && timeline.isPresent()) {
            model.addAttribute(
                    "jobTotals", Past.ifAvailable(() -> history.jobTotals(id)).orElse(null));
        }
        return "resource";
    }

    @GetMapping(Address.PATTERN + "/history")
    String past(
            @AuthenticationPrincipal Caller caller,
            Address address,
            @RequestParam(required = false) @Nullable String uid,
            @RequestParam(defaultValue = "") Set<Reason> reason,
            @RequestParam(defaultValue = "") String only,
            @RequestParam(required = false) @Nullable String cursor,
            @RequestParam(required = false) @Nullable Instant before,
            Model model) {
        ResourceId id = incarnations.resolve(caller, address, uid);
        ResourceView view = resources
                .find(caller, address)
                .filter(live -> live.id().equals(id))
                .orElse(null);
        List<KnownResource> named = incarnations.named(caller, address);
        model.addAttribute("id", id)
                .addAttribute("view", view)
                .addAttribute("mayAct", view != null && actions.offered(caller, view))
                .addAttribute(
                        "known",
                        named.stream()
                                .filter(known -> known.id().equals(id))
                                .findFirst()
                                .orElse(null))
                .addAttribute(
                        "others",
                        named.stream().filter(known -> !known.id().equals(id)).toList())
                .addAttribute("timeline", Timeline.load(history, id, filter(reason, only), cursor, before, DECISIONS));
        return "history";
    }

    private static DecisionFilter filter(Set<Reason> reasons, String only) {
        return Span.open(null, null).decisions(reasons, only.equals("changes"), only.equals("trouble"));
    }

    private static List<TrackedJob> mostTelling(List<TrackedJob> jobs) {
        return jobs.stream()
                .sorted(Comparator.comparingInt(job -> TROUBLE_FIRST.indexOf(job.state())))
                .limit(JOBS)
                .toList();
    }

    private static List<TriggerCard> triggers(ResourceView view) {
        Decision decision = view.decision();
        List<TriggerOutcome> outcomes = decision == null ? List.of() : decision.triggers();
        return view.triggers().stream()
                .map(trigger -> new TriggerCard(
                        trigger,
                        outcomes.stream()
                                .filter(outcome -> outcome.name().equals(trigger.name()))
                                .findFirst()
                                .orElse(null)))
                .toList();
    }

    /** {@code outcome} is null when the latest decision read no trigger, as while paused. */
    public record TriggerCard(
            ResourceView.Trigger trigger, @Nullable TriggerOutcome outcome) {}
}
