package dev.sluice.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * A stand-in for an Azure Service Bus namespace: the reading half of the Atom management protocol, behind shared access
 * signatures. It holds counts, not messages.
 */
public final class LocalServiceBus implements AutoCloseable {
    public static final String KEY_NAME = "RootManageSharedAccessKey";
    public static final String KEY = "bG9jYWwtc2VydmljZS1idXMta2V5LTAxMjM0NTY3ODk=";

    private static final int LARGEST_PAGE = 100;
    private static final String ATOM = "http://www.w3.org/2005/Atom";
    private static final String SUBSCRIPTIONS = "/subscriptions";

    private final HttpServer server;
    /** Active messages by entity path, which Service Bus keeps in lower case. */
    private final Map<String, Long> entities = new ConcurrentSkipListMap<>();

    private final AtomicInteger requests = new AtomicInteger();
    private volatile int failure;
    private volatile boolean listingDenied;
    private volatile String bearerToken;
    private volatile String kind = "Messaging";

    private LocalServiceBus() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::serve);
        server.start();
    }

    public static LocalServiceBus start() {
        try {
            return new LocalServiceBus();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public String connectionString() {
        return connectionString(port(), KEY);
    }

    /** A connection string for another port, such as a proxy's, or with another key. */
    public static String connectionString(int port, String key) {
        return "Endpoint=sb://127.0.0.1:%d;SharedAccessKeyName=%s;SharedAccessKey=%s;UseDevelopmentEmulator=true"
                .formatted(port, KEY_NAME, key);
    }

    /** Creates the queue if need be, and sets its count of active messages. */
    public void setQueue(String name, long active) {
        entities.put(lower(name), active);
    }

    /** Adds messages to a queue or, with a negative number, completes them. */
    public void add(String queue, long messages) {
        entities.compute(lower(queue), (_, active) -> Math.max(0, (active == null ? 0 : active) + messages));
    }

    public long active(String queue) {
        return entities.get(lower(queue));
    }

    public void setSubscription(String topic, String name, long active) {
        entities.put(lower(topic + SUBSCRIPTIONS + "/" + name), active);
    }

    /** Answers every request with this status, such as 429 or 503. */
    public void failWith(int status) {
        failure = status;
    }

    /** Refuses reads of the whole namespace, as Service Bus does for an identity whose role covers single queues. */
    public void denyListing() {
        listingDenied = true;
    }

    /** Also accepts this Microsoft Entra ID token. */
    public void acceptToken(String token) {
        bearerToken = token;
    }

    /** Describes itself as another kind of namespace, such as Relay. */
    public void setKind(String namespaceType) {
        kind = namespaceType;
    }

    public int requests() {
        return requests.get();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    /** Whether the header is an unexpired signature, made with {@link #KEY}, for a resource that covers the path. */
    public static boolean signatureCovers(String authorization, String path) {
        String scheme = "SharedAccessSignature ";
        if (authorization == null || !authorization.startsWith(scheme)) {
            return false;
        }
        Map<String, String> fields = fields(authorization.substring(scheme.length()));
        if (!fields.keySet().containsAll(List.of("sr", "sig", "se", "skn"))) {
            return false;
        }
        String scope = decode(fields.get("sr")).replaceFirst("^(\\w+://)?[^/]*", "");
        return fields.get("skn").equals(KEY_NAME)
                && Long.parseLong(fields.get("se")) > Instant.now().getEpochSecond()
                && lower(path).startsWith(lower(scope))
                && decode(fields.get("sig")).equals(sign(fields.get("sr") + "\n" + fields.get("se")));
    }

    /** The signature of a text under {@link #KEY}. */
    public static String sign(String text) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(KEY.getBytes(UTF_8), "HmacSHA256"));
            return Base64.getEncoder().encodeToString(mac.doFinal(text.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private record Reply(int status, String xml) {
        static Reply error(int status, String detail) {
            return new Reply(status, "<Error><Code>%d</Code><Detail>%s</Detail></Error>".formatted(status, detail));
        }
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            requests.incrementAndGet();
            Reply reply = answer(exchange);
            byte[] body = reply.xml().getBytes(UTF_8);
            exchange.getResponseHeaders()
                    .set("Content-Type", reply.status() == 200 ? "application/atom+xml" : "application/xml");
            exchange.sendResponseHeaders(reply.status(), body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private Reply answer(HttpExchange exchange) {
        String authorization = exchange.getRequestHeaders().getFirst("Authorization");
        String fullPath = exchange.getRequestURI().getPath();
        Map<String, String> query = fields(exchange.getRequestURI().getQuery());
        if (failure != 0) {
            return Reply.error(failure, "The request was terminated. Error code : 50009.");
        }
        boolean knownToken = bearerToken != null && ("Bearer " + bearerToken).equals(authorization);
        if (!knownToken && !signatureCovers(authorization, fullPath)) {
            return Reply.error(401, "InvalidSignature: The token has an invalid signature.");
        }
        if (!query.containsKey("api-version")) {
            return Reply.error(400, "The api-version is missing.");
        }
        String path = lower(fullPath).replaceAll("^/|/$", "");
        if (path.equals("$namespaceinfo")) {
            return listingDenied ? Reply.error(401, "Manage claim is required.") : new Reply(200, namespaceInfo());
        }
        if (path.equals("$resources/queues") || path.endsWith(SUBSCRIPTIONS)) {
            return listingDenied ? Reply.error(401, "Manage claim is required.") : list(path, query);
        }
        Long active = entities.get(path);
        if (active != null) {
            return new Reply(200, entry(path, active));
        }
        // Service Bus answers for a queue that does not exist with an empty feed, not with 404.
        return path.contains(SUBSCRIPTIONS)
                ? Reply.error(404, "Entity was not found.")
                : new Reply(200, feed("Publicly Listed Services", ""));
    }

    private Reply list(String path, Map<String, String> query) {
        boolean queues = !path.endsWith(SUBSCRIPTIONS);
        List<Map.Entry<String, Long>> all = entities.entrySet().stream()
                .filter(e -> queues
                        ? !e.getKey().contains(SUBSCRIPTIONS)
                        : e.getKey().startsWith(path + "/"))
                .toList();
        if (!queues && all.isEmpty()) {
            return Reply.error(404, "Entity was not found.");
        }
        int skip = Integer.parseInt(query.getOrDefault("$skip", "0"));
        int top = Math.min(LARGEST_PAGE, Integer.parseInt(query.getOrDefault("$top", "100")));
        var page = all.stream().skip(skip).limit(top).toList();
        String next = page.size() < top
                ? ""
                : "<link rel=\"next\" href=\"https://127.0.0.1/%s?%%24skip=%d&amp;%%24top=%d&amp;api-version=2021-05\"/>"
                        .formatted(path, skip + top, top);
        String entries = page.stream().map(e -> entry(e.getKey(), e.getValue())).collect(Collectors.joining());
        return new Reply(200, feed(queues ? "Queues" : "Subscriptions", next + entries));
    }

    private String namespaceInfo() {
        return """
                <entry xmlns="%s"><title type="text">local</title><content type="application/xml">
                <NamespaceInfo xmlns="http://schemas.microsoft.com/netservices/2010/10/servicebus/connect">
                <MessagingSKU>Standard</MessagingSKU><Name>local</Name><NamespaceType>%s</NamespaceType>
                </NamespaceInfo></content></entry>""".formatted(ATOM, kind);
    }

    private static String feed(String title, String content) {
        return "<feed xmlns=\"%s\"><title type=\"text\">%s</title><link rel=\"self\" href=\"https://127.0.0.1/\"/>%s</feed>"
                .formatted(ATOM, title, content);
    }

    /** Every entity also holds two dead letters and a scheduled message, which a reader must not count. */
    private static String entry(String path, long active) {
        boolean subscription = path.contains(SUBSCRIPTIONS);
        return """
                <entry xmlns="%1$s"><title type="text">%2$s</title><content type="application/xml">
                <%3$s xmlns="http://schemas.microsoft.com/netservices/2010/10/servicebus/connect">
                <LockDuration>PT1M</LockDuration>%4$s<MessageCount>%5$d</MessageCount><Status>Active</Status>
                <CountDetails xmlns:d="http://schemas.microsoft.com/netservices/2011/06/servicebus">
                <d:ActiveMessageCount>%6$d</d:ActiveMessageCount>
                <d:DeadLetterMessageCount>2</d:DeadLetterMessageCount>
                <d:ScheduledMessageCount>1</d:ScheduledMessageCount>
                <d:TransferMessageCount>0</d:TransferMessageCount>
                <d:TransferDeadLetterMessageCount>0</d:TransferDeadLetterMessageCount>
                </CountDetails></%3$s></content></entry>""".formatted(
                        ATOM,
                        subscription ? path.substring(path.lastIndexOf('/') + 1) : path,
                        subscription ? "SubscriptionDescription" : "QueueDescription",
                        subscription ? "" : "<SizeInBytes>1024</SizeInBytes>",
                        active + 3,
                        active);
    }

    private static Map<String, String> fields(String text) {
        Map<String, String> fields = new HashMap<>();
        for (String field : text == null ? new String[0] : text.split("&", -1)) {
            String[] pair = field.split("=", 2);
            fields.put(pair[0], pair.length > 1 ? pair[1] : "");
        }
        return fields;
    }

    private static String decode(String text) {
        return URLDecoder.decode(text, UTF_8);
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
