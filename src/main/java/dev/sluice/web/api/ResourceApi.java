package dev.sluice.web.api;

import dev.sluice.decision.ResourceId.Kind;
import dev.sluice.decision.TrackedJob;
import dev.sluice.web.access.Caller;
import dev.sluice.web.fleet.Actions;
import dev.sluice.web.fleet.Address;
import dev.sluice.web.fleet.Command;
import dev.sluice.web.fleet.Listing;
import dev.sluice.web.fleet.Order;
import dev.sluice.web.fleet.Resources;
import dev.sluice.web.fleet.Selection;
import dev.sluice.web.fleet.State;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Live state and actions. */
@Lazy
@RestController
@RequestMapping(path = "/api/v1", produces = MediaType.APPLICATION_JSON_VALUE)
@Tag(name = "Resources")
class ResourceApi {

    private final Resources resources;
    private final Actions actions;

    ResourceApi(Resources resources, Actions actions) {
        this.resources = resources;
        this.actions = actions;
    }

    @GetMapping("/resources")
    @Operation(summary = "List the ScaledObjects and ScaledJobs that the caller may see")
    Page<ResourceJson> listResources(
            @AuthenticationPrincipal Caller caller,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "") String namespace,
            @RequestParam(required = false) @Nullable Kind kind,
            @RequestParam(required = false) @Nullable State state,
            @RequestParam(defaultValue = "namespace") Order sort,
            @RequestParam(defaultValue = "false") boolean reverse,
            @RequestParam(required = false) @Nullable String cursor,
            @RequestParam(defaultValue = "100") int limit) {
        Listing listing = resources.list(caller, new Selection(q, namespace, kind, state, sort, reverse));
        int offset = listing.offsetAfter(cursor);
        return new Page<>(
                listing.slice(offset, Page.checkedLimit(limit)).stream()
                        .map(ResourceJson::of)
                        .toList(),
                listing.cursorAt(offset + limit));
    }

    @GetMapping("/summary")
    @Operation(summary = "Count the caller's resources in each state")
    Summary summarize(
            @AuthenticationPrincipal Caller caller,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "") String namespace,
            @RequestParam(required = false) @Nullable Kind kind) {
        Listing listing = resources.list(caller, new Selection(q, namespace, kind, null, Order.NAME, false));
        return new Summary(
                caller.name(),
                listing.total(),
                listing.observed(),
                listing.totals(),
                listing.namespaces(),
                resources.problem(caller).orElse(null));
    }

    @GetMapping(Address.PATTERN)
    @Operation(summary = "Get a resource's size, latest decision, triggers and advice")
    ResourceJson getResource(@AuthenticationPrincipal Caller caller, Address address) {
        return ResourceJson.of(resources.get(caller, address));
    }

    @GetMapping(Address.PATTERN + "/jobs")
    @Operation(summary = "List a ScaledJob's Jobs with their states and causes, newest first")
    Items<TrackedJob> listJobs(@AuthenticationPrincipal Caller caller, Address address) {
        return new Items<>(resources.jobs(resources.get(caller, address)));
    }

    @PostMapping(Address.PATTERN + "/pause")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Pause scaling, at the given number of replicas or at the current size")
    void pause(
            @AuthenticationPrincipal Caller caller,
            Address address,
            @RequestParam(required = false) @Nullable Integer replicas,
            HttpServletRequest request) {
        // A size that was sent in the wrong place must not pass for "at the current size".
        if (request.getContentLengthLong() > 0
                || request.getHeader(HttpHeaders.TRANSFER_ENCODING) != null
                || !Set.of("replicas").containsAll(request.getParameterMap().keySet())) {
            throw new ResponseStatusException(
                    HttpStatus.BAD_REQUEST, "A pause takes no body, and one parameter at most, as in ?replicas=3.");
        }
        actions.take(caller, address, new Command.Pause(replicas));
    }

    @PostMapping(Address.PATTERN + "/resume")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Lift every pause")
    void resume(@AuthenticationPrincipal Caller caller, Address address) {
        actions.take(caller, address, new Command.Resume());
    }

    @PostMapping(Address.PATTERN + "/read")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Read the triggers now, without waiting for the polling interval")
    void readNow(@AuthenticationPrincipal Caller caller, Address address) {
        actions.take(caller, address, new Command.ReadNow());
    }

    record Summary(
            String user,
            int total,
            long observed,
            Map<State, Long> states,
            List<String> namespaces,
            @Nullable String problem) {}
}
