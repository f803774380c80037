package dev.sluice.trigger.cloud;

import dev.sluice.decision.Reading;
import dev.sluice.net.Deadline;
import dev.sluice.net.Outbound;
import dev.sluice.net.OutboundException;
import dev.sluice.net.Request;
import dev.sluice.net.Response;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Time limits for reads that take several requests: a token first, pages, or a turn under a rate limit. Each request
 * gets the administrator's timeout, as in KEDA, and the read as a whole gets longer.
 */
public final class CloudRequests {
    public static final int TIMEOUT_FACTOR = 10;

    private static final Pattern ERROR_CODE = Pattern.compile("[A-Za-z][-A-Za-z._:]{1,60}");

    private CloudRequests() {}

    public static Response send(Outbound outbound, Request request) throws IOException {
        return send(outbound, request, response -> response);
    }

    public static <T> T send(Outbound outbound, Request request, Outbound.Reader<T> reader) throws IOException {
        return timed(outbound, () -> outbound.send(request, reader));
    }

    /** Runs one exchange under the administrator's timeout. */
    public static <T> T timed(Outbound outbound, Callable<T> exchange) throws IOException {
        try {
            return Deadline.within(outbound.settings().timeout(), exchange);
        } catch (IOException | RuntimeException e) {
            throw e;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OutboundException(OutboundException.Kind.TIMED_OUT, "the read ran out of time");
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    /** The reading for a metric without data, where the manifest gives a number to use then. */
    public static Reading inPlaceOfData(BigDecimal stated) {
        return stated.signum() == 0 ? new Reading.NoData() : Reading.of(stated);
    }

    /** A provider's error code if it looks like one, else nothing: no other part of an answer may be shown. */
    public static String errorCode(@Nullable String text) {
        return text != null && ERROR_CODE.matcher(text).matches() ? text : "";
    }
}
