package dev.sluice.trigger.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Call;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.cloud.LocalIssuer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** A stand-in for the reading half of Azure Storage's queue and blob services, with one queue and checked signatures. */
final class LocalStorage implements AutoCloseable {
    static final String KEY = Base64.getEncoder().encodeToString("local-storage-account-key".getBytes(UTF_8));
    static final String SIGNATURE = "sv=2022-11-02&sp=rl&sig=c2lnbmVk%2B%3D";

    /** Storage may return fewer results than were asked for. */
    private static final int PAGE = 3;

    private static final List<String> SIGNED_HEADERS = List.of(
            "Content-Encoding",
            "Content-Language",
            "Content-Length",
            "Content-MD5",
            "Content-Type",
            "Date",
            "If-Modified-Since",
            "If-Match",
            "If-None-Match",
            "If-Unmodified-Since",
            "Range");

    /** By container and name, each with the reply to reading it. */
    final Map<String, Reply> blobs = new ConcurrentSkipListMap<>();

    final StandIn server = StandIn.http(this::answer);
    volatile long visible;
    volatile long invisible;

    String connection() {
        return connection(KEY);
    }

    String connection(String key) {
        return "DefaultEndpointsProtocol=http;AccountName=shop;AccountKey=%s;BlobEndpoint=%2$s/shop;QueueEndpoint=%2$s/shop/;"
                .formatted(key, server.url());
    }

    void put(String... paths) {
        Stream.of(paths).forEach(path -> blobs.put(path, Reply.text("content")));
    }

    static Reply error(int status, String code) {
        return Reply.of(status, "application/xml", "<Error><Code>" + code + "</Code><Message>PRIVATE</Message></Error>")
                .header("x-ms-error-code", code);
    }

    private Reply answer(Call call) {
        if (!call.hasBearer(LocalIssuer.AZURE_TOKEN) && !"c2lnbmVk+=".equals(call.query("sig")) && !isSigned(call)) {
            return error(403, "AuthenticationFailed");
        }
        String path = call.path().substring("/shop/".length());
        if ("metadata".equals(call.query("comp"))) {
            return path.equals("orders")
                    ? Reply.status(200).header("x-ms-approximate-messages-count", Long.toString(visible + invisible))
                    : error(404, "QueueNotFound");
        } else if (path.equals("orders/messages") && "true".equals(call.query("peekonly"))) {
            int count = (int) Math.min(visible, Integer.parseInt(call.query("numofmessages")));
            return xml("<QueueMessagesList>"
                    + "<QueueMessage><MessageText>&lt;QueueMessage&gt;</MessageText></QueueMessage>".repeat(count)
                    + "</QueueMessagesList>");
        } else if ("list".equals(call.query("comp")) && "container".equals(call.query("restype"))) {
            return path.equals("uploads") ? list(call) : error(404, "ContainerNotFound");
        }
        return blobs.getOrDefault(path, error(404, "BlobNotFound"));
    }

    private Reply list(Call call) {
        String prefix = Objects.toString(call.query("prefix"), "");
        String delimiter = call.query("delimiter");
        List<String> items = blobs.keySet().stream()
                .filter(path -> path.startsWith("uploads/" + prefix))
                .map(path -> path.substring("uploads/".length()))
                .map(name -> {
                    int end = delimiter == null ? -1 : name.indexOf(delimiter, prefix.length());
                    return end < 0
                            ? "<Blob><Name>" + name
                                    + "</Name><Properties><BlobType>BlockBlob</BlobType></Properties></Blob>"
                            : "<BlobPrefix><Name>" + name.substring(0, end) + delimiter + "</Name></BlobPrefix>";
                })
                .distinct()
                .toList();
        // The first page is empty, as it may be at the edge of a storage partition.
        String marker = call.query("marker");
        int from = marker == null ? 0 : Integer.parseInt(marker.substring("2!+/=".length()));
        int to = marker == null ? 0 : Math.min(items.size(), from + PAGE);
        return xml("<EnumerationResults><Blobs>" + String.join("", items.subList(from, to)) + "</Blobs>"
                + (to < items.size() ? "<NextMarker>2!+/=" + to + "</NextMarker>" : "<NextMarker />")
                + "</EnumerationResults>");
    }

    /** Storage starts its XML with a byte-order mark. */
    private static Reply xml(String document) {
        return Reply.of(200, "application/xml", "\uFEFF<?xml version=\"1.0\" encoding=\"utf-8\"?>" + document);
    }

    /** Rebuilds the text to sign from the request as it arrived. */
    private static boolean isSigned(Call call) {
        List<String> lines = new ArrayList<>(List.of(call.method()));
        SIGNED_HEADERS.forEach(name -> lines.add(Objects.toString(call.header(name), "")));
        call.headers().keySet().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .filter(name -> name.startsWith("x-ms-"))
                .sorted()
                .forEach(name -> lines.add(name + ":" + call.header(name)));
        lines.add("/shop" + call.uri().getRawPath());
        Stream.ofNullable(call.uri().getRawQuery())
                .flatMap(query -> Stream.of(query.split("&")))
                .map(pair -> pair.substring(0, pair.indexOf('=')))
                .sorted()
                .forEach(name -> lines.add(name + ":" + call.query(name)));
        String signature = ConnectionString.sign(Base64.getDecoder().decode(KEY), String.join("\n", lines));
        return ("SharedKey shop:" + signature).equals(call.header("Authorization"));
    }

    @Override
    public void close() {
        server.close();
    }
}
