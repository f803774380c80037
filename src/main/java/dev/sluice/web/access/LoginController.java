package dev.sluice.web.access;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Lazy;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.view.RedirectView;

/** Signing in, by token or by the printed link, and out. */
@Lazy
@Controller
class LoginController {

    /** A path on this server. Browsers read //host and /\host as another site. */
    private static final Pattern LOCAL_PATH = Pattern.compile("/(?!/)[\\p{Graph}&&[^\\\\]]*");

    private final Identities identities;
    private final LoginLink link;
    private final Listener listener;

    LoginController(Identities identities, LoginLink link, Listener listener) {
        this.identities = identities;
        this.link = link;
        this.listener = listener;
    }

    @GetMapping("/login")
    ModelAndView open(
            @RequestParam(required = false) @Nullable String code,
            @RequestParam(defaultValue = "/") String next,
            HttpServletRequest request,
            HttpServletResponse response) {
        if (code == null) {
            return form(next);
        }
        Optional<String> session = link.redeem(code);
        session.ifPresent(token -> SessionCookie.write(request, response, token));
        // A second click on the link, in the browser that spent it, is no mistake.
        return session.or(() -> SessionCookie.read(request).filter(link::isLive))
                        .isPresent()
                ? redirect(next)
                : refuse(next, "This link has been used, or is from an earlier run. Restart Sluice for a new one.");
    }

    @PostMapping("/login")
    ModelAndView signIn(
            @RequestParam(defaultValue = "") String token,
            @RequestParam(defaultValue = "/") String next,
            HttpServletRequest request,
            HttpServletResponse response) {
        // A token copied from a terminal comes with line breaks, and one copied from a header with its scheme.
        String pasted = token.strip().replaceFirst("(?i)^Bearer\\s", "").replaceAll("\\s", "");
        if (pasted.length() > SessionCookie.MAX_TOKEN_LENGTH) {
            return refuse(
                    next,
                    "This token has %d characters, and a browser's cookie holds %d. Use a shorter one."
                            .formatted(pasted.length(), SessionCookie.MAX_TOKEN_LENGTH));
        }
        if (identities.identify(pasted).isEmpty()) {
            return refuse(next, "The Kubernetes API server does not accept this token. It may have expired.");
        }
        SessionCookie.write(request, response, pasted);
        return redirect(next);
    }

    @PostMapping("/logout")
    ModelAndView signOut(HttpServletRequest request, HttpServletResponse response) {
        SessionCookie.read(request).ifPresent(link::end);
        SessionCookie.clear(request, response);
        return redirect("/login");
    }

    private ModelAndView form(String next) {
        return new ModelAndView("login").addObject("next", next).addObject("local", listener.outsideCluster());
    }

    private ModelAndView refuse(String next, String why) {
        ModelAndView page = form(next).addObject("refusal", why);
        page.setStatus(HttpStatus.UNAUTHORIZED);
        return page;
    }

    private static ModelAndView redirect(String path) {
        var view = new RedirectView(LOCAL_PATH.matcher(path).matches() ? path : "/", true, false, false);
        view.setExpandUriTemplateVariables(false);
        return new ModelAndView(view);
    }
}
