package dev.sluice.trigger.github;

import static dev.sluice.trigger.Param.Place.AUTH;
import static dev.sluice.trigger.Param.Place.ENV;
import static dev.sluice.trigger.Param.Place.METADATA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.sluice.net.Json;
import dev.sluice.net.Outbound;
import dev.sluice.net.OutboundException;
import dev.sluice.net.Pem;
import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.trigger.Numbers;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.cloud.Renewed;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** GitHub's REST API under one credential. Its token and its rate limit are shared by all triggers that use it. */
final class GitHubApi {

    record Account(
            @Param(
                    value = "The API, for GitHub Enterprise.",
                    from = {METADATA, ENV},
                    otherwise = "https://api.github.com")
            URI githubApiURL,

            @Param(value = "A token that can read Actions.", from = AUTH, secret = true) @Nullable
            String personalAccessToken,

            @Param(
                    value = "A GitHub App's ID, instead of a token.",
                    from = {METADATA, ENV})
            @Nullable
            Long applicationID,

            @Param(
                    value = "The App's installation.",
                    from = {METADATA, ENV})
            @Nullable
            Long installationID,

            @Param(value = "The App's PEM key.", from = AUTH, secret = true) @Nullable
            String appKey) {}

    private static final long MAX_PAUSE_SECONDS = 3600;

    private final Account account;
    private final Outbound outbound;
    private final Clock clock;
    private final Request root;
    private volatile Renewed<String> installation;
    private volatile Instant pausedUntil = Instant.MIN;

    GitHubApi(Account account, Outbound outbound, Clock clock) {
        this.account = account;
        this.outbound = outbound;
        this.clock = clock;
        root = Request.get(account.githubApiURL())
                .header("Accept", "application/vnd.github+json")
                .header("X-GitHub-Api-Version", "2022-11-28");
        installation = new Renewed<>(clock, this::installationToken);
    }

    /** Whether the credential is an App's, or a token that was issued to one, which belongs to no user. */
    boolean isInstallation() {
        return account.appKey() != null
                || requireNonNull(account.personalAccessToken()).startsWith("ghs_");
    }

    <T> T get(String path, @Nullable String etag, Outbound.Reader<T> reader) throws IOException {
        if (clock.instant().isBefore(pausedUntil)) {
            throw throttled();
        }
        Request request = root.path(path)
                .bearer(account.appKey() == null ? requireNonNull(account.personalAccessToken()) : installation.get());
        return outbound.send(etag == null ? request : request.header("If-None-Match", etag), response -> {
            if (response.status() == 401) {
                installation = new Renewed<>(clock, this::installationToken);
            }
            return reader.read(withinLimit(response));
        });
    }

    /** GitHub reports its limits with 403 as well as 429, and may ban a client that goes on asking. */
    private Response withinLimit(Response response) {
        if (response.status() != 403 && response.status() != 429) {
            return response;
        }
        Instant now = clock.instant();
        Optional<Long> seconds = number(response, "Retry-After")
                .or(() -> number(response, "X-RateLimit-Reset")
                        .filter(_ -> "0".equals(response.header("X-RateLimit-Remaining")))
                        .map(reset -> reset - now.getEpochSecond()))
                .or(() -> Optional.of(60L)
                        .filter(_ -> response.status() == 429 || response.text().contains("rate limit")));
        if (seconds.isEmpty()) {
            return response;
        }
        pausedUntil = Instant.ofEpochSecond(now.getEpochSecond() + Math.clamp(seconds.get(), 1, MAX_PAUSE_SECONDS));
        throw throttled();
    }

    private ReadException throttled() {
        return ReadException.throttled("GitHub's rate limit is reached until " + pausedUntil);
    }

    private static Optional<Long> number(Response response, String header) {
        return Optional.ofNullable(response.header(header))
                .flatMap(Numbers::decimal)
                .map(BigDecimal::longValue);
    }

    private Renewed.Held<String> installationToken() throws IOException {
        Instant now = clock.instant();
        Request request = Request.post(account.githubApiURL(), "application/json", "{}")
                .path("/app/installations/" + account.installationID() + "/access_tokens")
                .bearer(appToken(now));
        Response response = withinLimit(outbound.send(request));
        if (response.status() == 404) {
            throw ReadException.credential("GitHub does not know this installationID for this App");
        }
        // Installation tokens last an hour.
        return Renewed.Held.credential(
                response.ok().json().required("token").asString(), now, now.plus(Duration.ofHours(1)));
    }

    /** A JWT, dated back a minute against clock drift and within GitHub's limit of ten minutes. */
    private String appToken(Instant now) throws OutboundException {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        String claims = Json.MAPPER
                .createObjectNode()
                .put("iss", String.valueOf(account.applicationID()))
                .put("iat", now.getEpochSecond() - 60)
                .put("exp", now.getEpochSecond() + 300)
                .toString();
        String signed = base64.encodeToString("{\"alg\":\"RS256\",\"typ\":\"JWT\"}".getBytes(UTF_8)) + "."
                + base64.encodeToString(claims.getBytes(UTF_8));
        try {
            Signature rsa = Signature.getInstance("SHA256withRSA");
            rsa.initSign(Pem.privateKey("appKey", requireNonNull(account.appKey()), null));
            rsa.update(signed.getBytes(UTF_8));
            return signed + "." + base64.encodeToString(rsa.sign());
        } catch (GeneralSecurityException _) {
            throw ReadException.credential("appKey is not an RSA key");
        }
    }
}
