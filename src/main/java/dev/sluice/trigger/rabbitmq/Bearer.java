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

/** Sends the management API a token, where the trigger asks for one. */
final class Bearer {
    private Bearer() {}

    static Caller caller(RabbitAccess access, TriggerContext context) throws Exception {
        if (access.workloadIdentityResource() != null) {
            return azure(access, access.workloadIdentityResource(), context);
        }
        return access.oauth().given()
                ? access.oauth().caller(access.certificates().tls(false), context)
                : Caller.plain(context);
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
