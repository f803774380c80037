package dev.sluice.trigger.http;

import static dev.sluice.trigger.Param.Place.AUTH;
import static java.util.Objects.requireNonNull;

import dev.sluice.net.Tls;
import dev.sluice.trigger.Param;
import dev.sluice.trigger.TriggerContext;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The client of an OAuth2 client-credentials grant. */
public record OAuthParameters(
        @Param(value = "For OAuth2: the token endpoint.", from = AUTH) @Nullable
        URI oauthTokenURI,

        @Param(value = "For OAuth2: the client.", from = AUTH) @Nullable
        String clientID,

        @Param(value = "For OAuth2: its secret.", from = AUTH, secret = true) @Nullable
        String clientSecret,

        @Param(
                value = "For OAuth2: the scopes to ask for.",
                name = {"scopes", "scope"},
                from = AUTH)
        List<String> scopes,

        @Param(value = "For OAuth2: more fields for the token request, as a query string.", from = AUTH, secret = true)
        @Nullable
        String endpointParams) {

    public boolean given() {
        return oauthTokenURI != null || clientID != null || clientSecret != null;
    }

    /** The TLS given never takes the trigger's unsafeSsl, which speaks of the source: the token endpoint gets the secret. */
    public Caller caller(Tls verified, TriggerContext context) throws Exception {
        var client = new OAuthTokens.Client(
                requireNonNull(oauthTokenURI),
                requireNonNull(clientID),
                clientSecret,
                scopes,
                endpointParams,
                verified);
        return Caller.oauth(client, context);
    }

    @Override
    public String toString() {
        return "OAuthParameters";
    }
}
