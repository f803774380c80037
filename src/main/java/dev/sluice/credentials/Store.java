package dev.sluice.credentials;

import dev.sluice.net.Request;
import dev.sluice.net.Response;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.ReadException;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.cloud.CloudRequests;
import dev.sluice.trigger.cloud.Renewed.Held;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A place outside Sluice's memory that gives parameters. Its calls never overlap. */
interface Store extends AutoCloseable {

    /** With a fetch's own time, this keeps a rotation under a minute. */
    Duration REFRESH = Duration.ofSeconds(30);

    /** How long an outage of the store may last before reads fail. */
    Duration GRACE = Duration.ofMinutes(5);

    /** Every parameter, by name. */
    Held<Map<String, Credentials.Value>> fetch() throws Exception;

    @Override
    default void close() {}

    /** A value that has no lifetime, but that someone may replace at any time. */
    static <T> Held<T> rotating(T value, Instant now) {
        return new Held<>(value, now.plus(REFRESH), now.plus(REFRESH).plus(GRACE));
    }

    /** One secret of a REST service, as JSON. */
    static JsonNode read(Request request, String secret, TriggerContext context) throws IOException {
        Response response = CloudRequests.send(context.outbound(), request);
        return switch (response.status()) {
            case 200 -> response.json();
            case 404 -> throw ReadException.credential(secret + " does not exist");
            default -> throw response.failure("cannot read " + secret);
        };
    }
}
