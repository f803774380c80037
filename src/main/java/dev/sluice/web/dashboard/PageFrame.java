package dev.sluice.web.dashboard;

import dev.sluice.history.HistoryStatus;
import dev.sluice.web.access.Caller;
import dev.sluice.web.fleet.Resources;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.context.annotation.Lazy;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ModelAttribute;

/** What every page of the dashboard has: the user, Sluice's own troubles, and the templates' helpers. */
@Lazy
@ControllerAdvice(basePackageClasses = PageFrame.class)
class PageFrame {

    private final Resources resources;
    private final HistoryStatus history;

    PageFrame(Resources resources, HistoryStatus history) {
        this.resources = resources;
        this.history = history;
    }

    @ModelAttribute
    void frame(@AuthenticationPrincipal Caller caller, HttpServletRequest request, Model model) {
        Map<String, String> query = new LinkedHashMap<>();
        request.getParameterMap().forEach((name, values) -> query.put(name, values[0]));
        model.addAttribute("user", caller.name())
                .addAttribute("show", new Show(Instant.now()))
                .addAttribute("url", new PageUrl(request.getRequestURI(), query))
                .addAttribute("clusterProblem", resources.problem(caller).orElse(null))
                .addAttribute("historyProblem", history.problem().orElse(null));
    }
}
