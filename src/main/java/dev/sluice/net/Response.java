package dev.sluice.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hc.client5.http.utils.DateUtils;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.impl.EnglishReasonPhraseCatalog;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A whole HTTP answer, of any status. */
public final class Response {

    private final Request request;
    private final HttpResponse head;
    private final byte[] body;

    Response(Request request, HttpResponse head, byte[] body) {
        this.request = request;
        this.head = head;
        this.body = body;
    }

    public int status() {
        return head.getCode();
    }

    public @Nullable String header(String name) {
        Header header = head.getFirstHeader(name);
        return header == null ? null : header.getValue();
    }

    /** Every header, by a name in any case. */
    public Map<String, List<String>> headers() {
        Map<String, List<String>> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (Header header : head.getHeaders()) {
            all.computeIfAbsent(header.getName(), _ -> new ArrayList<>()).add(header.getValue());
        }
        return all;
    }

    public byte[] body() {
        return body;
    }

    public String text() {
        return new String(body, UTF_8);
    }

    /** The body as a tree. For an answer that may be large, prefer a streaming parser over {@link #body}. */
    public JsonNode json() {
        return Json.MAPPER.readTree(body);
    }

    /** This response, provided that its status is 2xx. */
    public Response ok() throws OutboundException {
        if (status() / 100 != 2) {
            throw failure("");
        }
        return this;
    }

    /**
     * This status as a failure.
     *
     * @param hint what the status means for this source, or nothing
     */
    public OutboundException failure(String hint) {
        int status = status();
        OutboundException.Kind kind = switch (status) {
            case 401, 403 -> OutboundException.Kind.DENIED;
            case 429 -> OutboundException.Kind.THROTTLED;
            default -> OutboundException.Kind.FAILED;
        };
        // The standard phrase, because the server's own could repeat anything that it was sent.
        String phrase =
                status >= 100 && status < 600 ? EnglishReasonPhraseCatalog.INSTANCE.getReason(status, null) : null;
        return new OutboundException(
                kind,
                request + " answered HTTP " + status + (phrase == null ? "" : " " + phrase)
                        + (hint.isEmpty() ? "" : ": " + hint),
                retryAfter());
    }

    /** The header holds seconds or a date. */
    private Duration retryAfter() {
        String stated = header("Retry-After");
        if (stated == null) {
            return Duration.ZERO;
        }
        if (stated.matches("\\d{1,9}")) {
            return Duration.ofSeconds(Long.parseLong(stated));
        }
        Instant date = DateUtils.parseStandardDate(stated);
        return date == null ? Duration.ZERO : Duration.between(Instant.now(), date);
    }
}
