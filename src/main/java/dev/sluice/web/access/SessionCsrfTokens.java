package dev.sluice.web.access;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.token.Sha512DigestUtils;
import org.springframework.security.web.csrf.CookieCsrfTokenRepository;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.security.web.csrf.CsrfTokenRepository;
import org.springframework.security.web.csrf.DefaultCsrfToken;

/**
 * A session's CSRF token is a digest of the session. It needs no store, and a neighbour on the same domain, which can
 * plant a cookie, cannot choose it. Only the login form, which has no session yet, relies on a cookie of its own.
 */
final class SessionCsrfTokens implements CsrfTokenRepository {

    private final CookieCsrfTokenRepository beforeLogin = new CookieCsrfTokenRepository();

    SessionCsrfTokens() {
        beforeLogin.setCookieName("sluice_login");
        beforeLogin.setCookieCustomizer(cookie -> cookie.sameSite("Lax"));
    }

    @Override
    public @Nullable CsrfToken loadToken(HttpServletRequest request) {
        String session = SessionCookie.read(request).orElse(null);
        return session == null
                ? beforeLogin.loadToken(request)
                : new DefaultCsrfToken("X-XSRF-TOKEN", "_csrf", Sha512DigestUtils.shaHex("csrf:" + session));
    }

    @Override
    public CsrfToken generateToken(HttpServletRequest request) {
        return beforeLogin.generateToken(request);
    }

    @Override
    public void saveToken(@Nullable CsrfToken token, HttpServletRequest request, HttpServletResponse response) {
        beforeLogin.saveToken(token, request, response);
    }
}
