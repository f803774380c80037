package dev.sluice.web.dashboard;

import dev.sluice.control.ResourceView;
import dev.sluice.decision.ResourceId;
import dev.sluice.web.access.Caller;
import dev.sluice.web.fleet.Address;
import dev.sluice.web.fleet.Resources;
import dev.sluice.web.fleet.Span;
import dev.sluice.web.whatif.Outcome;
import dev.sluice.web.whatif.WhatIf;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.server.ResponseStatusException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The editor, and the result that a replay puts beside it. */
@Lazy
@Controller
@RequestMapping(Address.PATTERN + "/what-if")
class WhatIfPage {

    private final Resources resources;
    private final WhatIf whatIf;
    private final JsonMapper json;

    WhatIfPage(Resources resources, WhatIf whatIf, JsonMapper json) {
        this.resources = resources;
        this.whatIf = whatIf;
        this.json = json;
    }

    @GetMapping
    String editor(@AuthenticationPrincipal Caller caller, Address address, Model model) {
        ResourceView view = resources.get(caller, address);
        model.addAttribute("id", view.id()).addAttribute("view", view).addAttribute("manifest", whatIf.manifest(view));
        return "what-if";
    }

    @PostMapping
    String result(
            @AuthenticationPrincipal Caller caller,
            Address address,
            @RequestParam(defaultValue = "") String manifest,
            @RequestParam int minutes,
            @RequestParam(required = false) @Nullable Integer jobStart,
            @RequestParam(required = false) @Nullable Integer jobRun,
            Model model)
            throws InterruptedException {
        ResourceView view = resources.get(caller, address);
        try {
            Span span = Span.of(null, null, Duration.ofMinutes(minutes));
            Outcome outcome = whatIf.replay(view, manifest, span, jobStart, jobRun);
            JsonNode patch = outcome.patch();
            model.addAttribute("id", view.id())
                    .addAttribute("comparison", outcome.comparison())
                    .addAttribute("findings", outcome.findings())
                    .addAttribute(
                            "curve",
                            json.writeValueAsString(outcome.comparison().curve()))
                    .addAttribute("patchable", patch != null)
                    .addAttribute("command", patch == null || patch.isEmpty() ? null : command(view.id(), patch));
        } catch (ResponseStatusException e) {
            // A mistake in the manifest is an answer to show beside it.
            model.addAttribute("refusal", e.getReason());
        }
        return "parts/replay :: result";
    }

    /** For a POSIX shell, in which nothing between single quotes is special. */
    static String command(ResourceId id, JsonNode patch) {
        // JSON can spell the quote another way, so it never has to leave the shell's quotes.
        return "kubectl patch %s %s -n %s --type=json -p '%s'"
                .formatted(
                        id.kind().plural(),
                        id.name(),
                        id.namespace(),
                        patch.toString().replace("'", "\\u0027"));
    }
}
