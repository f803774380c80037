package dev.sluice.trigger.http;

import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.trigger.SharedClients;
import dev.sluice.trigger.TriggerContext;
import java.io.IOException;

/** Sends a trigger's requests with whatever must be added to each one, such as a token or a signature. */
public interface Caller extends AutoCloseable {

    <T> T send(Request request, Outbound.Reader<T> reader) throws Exception;

    @Override
    default void close() throws Exception {}

    /** Adds a bearer token from the shared cache, and drops one that is refused. */
    static Caller oauth(OAuthTokens.Client client, TriggerContext context) throws Exception {
        SharedClients.Lease<OAuthTokens> tokens = OAuthTokens.shared(client, context);
        return new Caller() {
            @Override
            public <T> T send(Request request, Outbound.Reader<T> reader) throws IOException {
                return context.outbound()
                        .send(request.bearer(tokens.get().token().value()), response -> {
                            if (response.status() == 401) {
                                tokens.get().discard();
                            }
                            return reader.read(response);
                        });
            }

            @Override
            public void close() {
                tokens.close();
            }
        };
    }

    /** Adds nothing. */
    static Caller plain(TriggerContext context) {
        return context.outbound()::send;
    }
}
