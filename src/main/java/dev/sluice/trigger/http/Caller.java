package dev.sluice.trigger.http;

import dev.sluice.net.Outbound;
import dev.sluice.net.Request;
import dev.sluice.trigger.TriggerContext;

/** Sends a trigger's requests with whatever must be added to each one, such as a token or a signature. */
public interface Caller extends AutoCloseable {

    <T> T send(Request request, Outbound.Reader<T> reader) throws Exception;

    @Override
    default void close() throws Exception {}

    /** Adds nothing. */
    static Caller plain(TriggerContext context) {
        return context.outbound()::send;
    }
}
