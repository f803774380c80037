package dev.sluice.web.access;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.security.web.util.matcher.RequestMatcher;
import org.springframework.util.StringUtils;
import org.springframework.web.filter.OncePerRequestFilter;
import org.springframework.web.server.ResponseStatusException;

/** Turns a bearer token or a session cookie into the request's {@link Caller}. */
final class CallerFilter extends OncePerRequestFilter {

    private static final String BEARER = "Bearer ";

    private final AuthenticationManager tokens;
    private final Listener listener;
    private final RequestMatcher open;

    CallerFilter(AuthenticationManager tokens, Listener listener, RequestMatcher open) {
        this.tokens = tokens;
        this.listener = listener;
        this.open = open;
    }

    static Optional<String> bearer(HttpServletRequest request) {
        return Optional.ofNullable(request.getHeader(HttpHeaders.AUTHORIZATION))
                .filter(header -> StringUtils.startsWithIgnoreCase(header, BEARER))
                .map(header -> header.substring(BEARER.length()).strip());
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        if (listener.isForeign(request)) {
            response.sendError(
                    HttpStatus.FORBIDDEN.value(),
                    "Sluice listens on loopback and answers only to localhost. Set server.address to serve other hosts.");
            return;
        }
        try {
            if (!open.matches(request)) {
                bearer(request).or(() -> SessionCookie.read(request)).ifPresent(this::authenticate);
            }
            chain.doFilter(request, response);
        } catch (ResponseStatusException e) {
            // The API server could not be asked. That is no verdict on the token, so the session stays.
            response.sendError(e.getStatusCode().value(), e.getReason());
        }
    }

    private void authenticate(String token) {
        try {
            var context = SecurityContextHolder.createEmptyContext();
            context.setAuthentication(tokens.authenticate(new PreAuthenticatedAuthenticationToken("", token)));
            SecurityContextHolder.setContext(context);
        } catch (BadCredentialsException e) {
            SecurityContextHolder.clearContext();
        }
    }
}
