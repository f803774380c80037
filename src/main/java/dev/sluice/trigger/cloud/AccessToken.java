package dev.sluice.trigger.cloud;

import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.SharedClients.Lease;
import dev.sluice.trigger.TriggerContext;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One user's share of a cached OAuth 2.0 access token. */
public final class AccessToken implements AutoCloseable {
    private final Lease<Renewed<String>> lease;

    /** @param key everything that the token depends on; users with equal keys share it */
    public AccessToken(TriggerContext context, Record key, Renewed.Fetch<String> fetch) throws Exception {
        lease = context.clients().lease(key, () -> new Renewed<>(context.clock(), fetch));
    }

    public String get() throws IOException {
        return lease.get().get();
    }

    @Override
    public void close() {
        lease.close();
    }

    /** Sends a token request, and reads the standard answer. */
    public static Renewed.Held<String> grant(Outbound outbound, Clock clock, Request request) throws IOException {
        Response response = CloudRequests.send(outbound, request);
        if (response.status() == 400 || response.status() == 401) {
            throw ReadException.credential(request + " refused to issue a token" + reason(response));
        }
        return read(response.ok().json(), clock);
    }

    public static Renewed.Held<String> read(JsonNode answer, Clock clock) {
        String token = answer.path("access_token").asString("");
        if (token.isEmpty()) {
            throw ReadException.credential("the token service's answer has no access_token");
        }
        Instant now = clock.instant();
        return Renewed.Held.credential(
                token, now, now.plusSeconds(answer.path("expires_in").asInt(300)));
    }

    /** The standard error code, and Microsoft's number, by which its documentation is searched. */
    private static String reason(Response response) {
        try {
            JsonNode error = response.json();
            String code = CloudRequests.errorCode(error.path("error").asString(""));
            int number = error.path("error_codes").path(0).asInt(0);
            return code.isEmpty() ? "" : ": " + code + (number == 0 ? "" : " (AADSTS" + number + ")");
        } catch (JacksonException e) {
            return "";
        }
    }
}
