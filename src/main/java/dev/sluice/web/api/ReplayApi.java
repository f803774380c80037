package dev.sluice.web.api;

import dev.sluice.control.ResourceView;
import dev.sluice.decision.ResourceId;
import dev.sluice.history.History;
import dev.sluice.replay.Recording;
import dev.sluice.web.access.Caller;
import dev.sluice.web.fleet.Address;
import dev.sluice.web.fleet.Incarnations;
import dev.sluice.web.fleet.Resources;
import dev.sluice.web.fleet.Span;
import dev.sluice.web.whatif.Outcome;
import dev.sluice.web.whatif.WhatIf;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** "What would have happened?" Nothing here changes the cluster. */
@Lazy
@RestController
@RequestMapping("/api/v1" + Address.PATTERN)
@Tag(name = "Replay")
class ReplayApi {

    private static final Duration DEFAULT_SPAN = Duration.ofDays(1);

    private final Resources resources;
    private final Incarnations incarnations;
    private final WhatIf whatIf;
    private final History history;

    ReplayApi(Resources resources, Incarnations incarnations, WhatIf whatIf, History history) {
        this.resources = resources;
        this.incarnations = incarnations;
        this.whatIf = whatIf;
        this.history = history;
    }

    @GetMapping(path = "/manifest", produces = MediaType.APPLICATION_YAML_VALUE + ";charset=UTF-8")
    @Operation(summary = "Get the manifest to edit for a replay, with whatever may be secret hidden")
    String getManifest(@AuthenticationPrincipal Caller caller, Address address) {
        return whatIf.manifest(resources.get(caller, address));
    }

    @PostMapping(path = "/replay", produces = MediaType.APPLICATION_JSON_VALUE)
    @Operation(
            summary = "Replay recorded readings against a manifest, and compare with what happened",
            requestBody =
                    @RequestBody(
                            description = "A manifest as YAML or JSON. Without one, the live manifest is replayed.",
                            content =
                                    @Content(
                                            mediaType = MediaType.APPLICATION_YAML_VALUE,
                                            schema = @Schema(implementation = String.class))))
    Outcome replay(
            @AuthenticationPrincipal Caller caller,
            Address address,
            @RequestParam(required = false) @Nullable Instant from,
            @RequestParam(required = false) @Nullable Instant to,
            @Parameter(description = "Seconds until a Job runs") @RequestParam(required = false) @Nullable
                    Integer jobStart,
            @Parameter(description = "Seconds for which a Job runs") @RequestParam(required = false) @Nullable
                    Integer jobRun,
            HttpServletRequest request)
            throws IOException, InterruptedException {
        ResourceView view = resources.get(caller, address);
        return whatIf.replay(view, manifest(request), Span.of(from, to, DEFAULT_SPAN), jobStart, jobRun);
    }

    @GetMapping(path = "/recording", produces = MediaType.APPLICATION_JSON_VALUE)
    @Operation(summary = "Download recorded readings, for the replay command")
    void exportRecording(
            @AuthenticationPrincipal Caller caller,
            Address address,
            @RequestParam(required = false) @Nullable String uid,
            @RequestParam(required = false) @Nullable Instant from,
            @RequestParam(required = false) @Nullable Instant to,
            HttpServletResponse response)
            throws IOException {
        ResourceId id = incarnations.resolve(caller, address, uid);
        Instant created = resources
                .find(caller, address)
                .filter(view -> view.id().equals(id))
                .map(ResourceView::created)
                .orElse(null);
        Span span = Span.of(from, to, DEFAULT_SPAN);
        Recording.write(
                history,
                id,
                created,
                span.from(),
                span.to(),
                Downloads.open(response, id, "recording.json", MediaType.APPLICATION_JSON_VALUE));
    }

    private static String manifest(HttpServletRequest request) throws IOException {
        // This is what curl says by default. The server has taken such a body apart as a form, so it would read as
        // none.
        if (StringUtils.startsWithIgnoreCase(request.getContentType(), MediaType.APPLICATION_FORM_URLENCODED_VALUE)) {
            throw new ResponseStatusException(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE, "Send the manifest with \"Content-Type: application/yaml\".");
        }
        // A character takes at most four bytes, so whatever is cut off here is still too long, and is refused.
        return new String(request.getInputStream().readNBytes(4 * (WhatIf.MAX_LENGTH + 1)), StandardCharsets.UTF_8);
    }
}
