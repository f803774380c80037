package dev.sluice.trigger.http;

import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.net.Tls;
import dev.sluice.net.Urls;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.SharedClients;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.Renewed;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Access tokens by OAuth2's client-credentials grant. */
public final class OAuthTokens {

    /** For a server that does not say how long its tokens last. */
    private static final long DEFAULT_SECONDS = 300;

    /**
     * An OAuth2 client.
     *
     * @param endpointParams more fields for the token request, as a query string
     */
    public record Client(
            URI tokenUrl,
            String id,
            @Nullable String secret,
            List<String> scopes,
            @Nullable String endpointParams,
            Tls tls) {
        @Override
        public String toString() {
            return "OAuth2 client at " + Urls.host(tokenUrl);
        }
    }

    /** A token and the end of its life. */
    public record Token(String value, Instant expires) {
        @Override
        public String toString() {
            return "token until " + expires;
        }
    }

    private final Client client;
    private final Outbound outbound;
    private final Clock clock;
    private volatile Renewed<Token> cache;

    public OAuthTokens(Client client, Outbound outbound, Clock clock) {
        this.client = client;
        this.outbound = outbound;
        this.clock = clock;
        cache = new Renewed<>(clock, this::fetch);
    }

    /** The one cache for all triggers with this client. */
    public static SharedClients.Lease<OAuthTokens> shared(Client client, TriggerContext context) throws Exception {
        return context.clients().lease(client, () -> new OAuthTokens(client, context.outbound(), context.clock()));
    }

    public Token token() throws IOException {
        return cache.get();
    }

    /** The source refused the token, so the next read gets a new one. */
    public void discard() {
        cache = new Renewed<>(clock, this::fetch);
    }

    private Renewed.Held<Token> fetch() throws IOException {
        Instant now = clock.instant();
        String more = client.endpointParams() == null ? "" : "&" + client.endpointParams();
        // No field may be sent twice, and some servers have a grant type of their own.
        String form = ((more.contains("&grant_type=") ? "" : "&grant_type=client_credentials")
                        + (client.scopes().isEmpty() ? "" : "&scope=" + Urls.encode(String.join(" ", client.scopes())))
                        + more)
                .substring(1);
        String id = Urls.encode(client.id());
        String secret = client.secret() == null ? "" : Urls.encode(client.secret());
        Response response = outbound.send(post(form).basic(id, secret));
        if (response.status() >= 400 && response.status() != 429) {
            // The standard lets a server want the credentials in the form instead, and no manifest says which. Such
            // servers do not agree on a status for saying so.
            response = outbound.send(
                    post(form + "&client_id=" + id + (secret.isEmpty() ? "" : "&client_secret=" + secret)));
        }
        if (isRefusal(response)) {
            throw ReadException.credential(
                    "the OAuth2 token endpoint refused the client's credentials or scopes with HTTP "
                            + response.status());
        }
        JsonNode answer = response.ok().json();
        String value = answer.path("access_token").asString("");
        if (value.isEmpty()) {
            throw ReadException.credential("the token endpoint's answer has no access_token");
        }
        long seconds = answer.path("expires_in").asLong(0);
        Instant expires = now.plusSeconds(seconds > 0 ? Math.min(seconds, 86_400) : DEFAULT_SECONDS);
        return Renewed.Held.credential(new Token(value, expires), now, expires);
    }

    private Request post(String form) {
        return Request.post(client.tokenUrl(), "application/x-www-form-urlencoded", form)
                .header("Accept", "application/json")
                .tls(client.tls());
    }

    private static boolean isRefusal(Response response) {
        return response.status() == 400 || response.status() == 401 || response.status() == 403;
    }
}
