package dev.sluice.web.access;

import static org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher.pathPattern;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementServerProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.preauth.PreAuthenticatedAuthenticationToken;
import org.springframework.security.web.context.RequestAttributeSecurityContextRepository;
import org.springframework.security.web.csrf.CsrfException;
import org.springframework.security.web.csrf.CsrfFilter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.security.web.util.matcher.OrRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** Everything needs a caller, except the probes, the login page with its styles, and a separate management port. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {

    private static final String CONTENT_SECURITY_POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    @Bean
    AuthenticationManager kubernetesTokens(ObjectProvider<Identities> identities) {
        return presented -> identities
                .getObject()
                .identify(String.valueOf(presented.getCredentials()))
                .map(caller -> new PreAuthenticatedAuthenticationToken(caller, null, List.of()))
                .orElseThrow(() -> new BadCredentialsException("The API server does not know this token"));
    }

    @Bean
    SecurityFilterChain security(
            HttpSecurity http, AuthenticationManager tokens, Listener listener, ObjectProvider<Access> access) {
        RequestMatcher open = new OrRequestMatcher(
                pathPattern("/actuator/health/liveness"),
                pathPattern("/actuator/health/readiness"),
                pathPattern("/login"),
                pathPattern("/logout"),
                pathPattern("/assets/**"),
                listener::isManagementPort);
        return http.addFilterBefore(new CallerFilter(tokens, listener, open), CsrfFilter.class)
                .authorizeHttpRequests(rules -> rules.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers(open)
                        .permitAll()
                        .requestMatchers("/actuator/**")
                        .access((who, _) -> new AuthorizationDecision(who.get().getPrincipal() instanceof Caller caller
                                && access.getObject().mayMonitor(caller)))
                        .anyRequest()
                        .authenticated())
                .csrf(csrf -> csrf.csrfTokenRepository(new SessionCsrfTokens())
                        .ignoringRequestMatchers(SecurityConfiguration::cannotBeForged))
                .headers(headers -> headers.contentSecurityPolicy(csp -> csp.policyDirectives(CONTENT_SECURITY_POLICY))
                        .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN)))
                .exceptionHandling(
                        handling -> handling.authenticationEntryPoint(
                                        (request, response, _) -> askToSignIn(request, response))
                                .accessDeniedHandler(
                                        (_, response, refusal) -> response.sendError(
                                                HttpStatus.FORBIDDEN.value(),
                                                refusal instanceof CsrfException
                                                        ? "This request did not come from a current page of the dashboard. Reload and try again."
                                                        : "On this port, metrics and health need RBAC's get on the non-resource URL /metrics.")))
                .securityContext(
                        context -> context.securityContextRepository(new RequestAttributeSecurityContextRepository()))
                .sessionManagement(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .build();
    }

    /** Spring Boot binds a separate management port to every interface, whatever server.address says. */
    @Bean
    static BeanPostProcessor managementPortFollowsServerAddress(Environment environment) {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof ManagementServerProperties management && management.getAddress() == null) {
                    Binder.get(environment)
                            .bind("server.address", InetAddress.class)
                            .ifBound(management::setAddress);
                }
                return bean;
            }
        };
    }

    /** Another site can make a browser send its cookie, but not a bearer token; with neither, the API answers 401. */
    private static boolean cannotBeForged(HttpServletRequest request) {
        return CallerFilter.bearer(request).isPresent()
                || (isApi(request) && SessionCookie.read(request).isEmpty());
    }

    private static boolean isApi(HttpServletRequest request) {
        return request.getServletPath().startsWith("/api/");
    }

    private static void askToSignIn(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String accept = String.valueOf(request.getHeader(HttpHeaders.ACCEPT));
        if (accept.contains(MediaType.TEXT_HTML_VALUE) && !isApi(request)) {
            String query = request.getQueryString();
            String next = request.getServletPath() + (query == null ? "" : "?" + query);
            boolean returnable = request.getMethod().equals("GET") && !next.equals("/");
            response.sendRedirect(request.getContextPath() + "/login"
                    + (returnable ? "?next=" + URLEncoder.encode(next, StandardCharsets.UTF_8) : ""));
        } else {
            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
            response.sendError(
                    HttpStatus.UNAUTHORIZED.value(),
                    "Send a token that the Kubernetes API server accepts, as \"Authorization: Bearer TOKEN\".");
        }
    }
}
