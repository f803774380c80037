package dev.sluice.trigger.rabbitmq;

import static java.util.Objects.requireNonNull;

import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.azure.AzureCloud;
import dev.sluice.trigger.azure.AzureTokens;
import dev.sluice.trigger.cloud.AccessToken;
import dev.sluice.trigger.http.Caller;
import dev.sluice.trigger.http.OAuthTokens;

/** Sends the management API a token, where the trigger asks for one. */
final class Bearer {
    private Bearer() {}

    static Caller caller(RabbitAccess access, TriggerContext context) throws Exception {
        if (access.workloadIdentityResource() != null) {
            return azure(access, access.workloadIdentityResource(), context);
        }
        if (access.oauthTokenURI() == null) {
            return Caller.plain(context);
        }
        // unsafeSsl speaks of RabbitMQ. The token endpoint, which gets the client's secret, is always verified.
        var client = new OAuthTokens.Client(
                access.oauthTokenURI(),
                requireNonNull(access.clientID()),
                access.clientSecret(),
                access.scopes(),
                access.endpointParams(),
                access.certificates().tls(false));
        return Caller.oauth(client, context);
    }

    private static Caller azure(RabbitAccess access, String resource, TriggerContext context) throws Exception {
        // Anyone can run RabbitMQ, so no name is the provider's own.
        String host = access.server().host();
        if (!context.outbound().listedForOwnIdentity(host)) {
            throw ReadException.invalid(
                    "Sluice's own identity is not sent to " + host + ": the administrator does not list it");
        }
        AccessToken token =
                AzureTokens.workload(requireNonNull(access.identity()), AzureCloud.PUBLIC, resource, context);

        return new Caller() {
            @Override
            public <T> T send(Request request, Outbound.Reader<T> reader) throws Exception {
                return context.outbound().send(request.bearer(token.get()), reader);
            }

            @Override
            public void close() {
                token.close();
            }
        };
    }
}
