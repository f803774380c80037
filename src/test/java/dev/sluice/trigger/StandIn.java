package dev.sluice.trigger;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import dev.sluice.net.Json;
import dev.sluice.testkit.Ports;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import tools.jackson.databind.JsonNode;

/** A local HTTP or HTTPS server that answers as a function says, keeps the latest requests, and can go down or hang. */
public final class StandIn implements AutoCloseable {

    private static final int KEPT = 500;

    static {
        // Otherwise each answer's body waits 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    /** The service's behaviour. An exception becomes a 500. */
    public interface Handler {
        Reply handle(Call call) throws Exception;
    }

    /** A request. The path is decoded. */
    public record Call(String method, URI uri, Headers headers, String body, int clientPort) {
        public String path() {
            return uri.getPath();
        }

        public String header(String name) {
            return headers.getFirst(name);
        }

        public String query(String name) {
            return field(uri.getRawQuery(), name);
        }

        public String form(String name) {
            return field(body, name);
        }

        public JsonNode json() {
            return Json.MAPPER.readTree(body);
        }

        public boolean hasBasic(String user, String password) {
            return ("Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)))
                    .equals(header("Authorization"));
        }

        public boolean hasBearer(String token) {
            return ("Bearer " + token).equals(header("Authorization"));
        }

        private static String field(String encoded, String name) {
            return Arrays.stream(Objects.toString(encoded, "").split("&"))
                    .map(pair -> pair.split("=", 2))
                    .filter(pair -> URLDecoder.decode(pair[0], UTF_8).equals(name))
                    .map(pair -> pair.length == 1 ? "" : URLDecoder.decode(pair[1], UTF_8))
                    .findFirst()
                    .orElse(null);
        }
    }

    /** Writes a body bit by bit. */
    public interface Writer {
        void write(OutputStream out) throws Exception;
    }

    /** An answer. {@code length} is negative for a body that is sent in chunks. */
    public record Reply(int status, Map<String, String> headers, long length, Writer body) {
        public static Reply of(int status, String contentType, String body) {
            byte[] bytes = body.getBytes(UTF_8);
            return new Reply(status, Map.of("Content-Type", contentType), bytes.length, out -> out.write(bytes));
        }

        public static Reply json(String body) {
            return json(200, body);
        }

        public static Reply json(int status, String body) {
            return of(status, "application/json", body);
        }

        public static Reply text(String body) {
            return of(200, "text/plain", body);
        }

        public static Reply status(int status) {
            return of(status, "text/plain", "");
        }

        public static Reply chunked(Writer body) {
            return new Reply(200, Map.of(), -1, body);
        }

        public Reply header(String name, String value) {
            return new Reply(status, Harness.with(headers, name, value), length, body);
        }
    }

    private final int port = Ports.free();
    private final SSLContext tls;
    private final boolean needsClientCertificate;
    private final Deque<Call> calls = new ArrayDeque<>();
    private volatile Handler handler;
    private volatile CountDownLatch gate = new CountDownLatch(0);
    private HttpServer server;
    private ExecutorService threads;

    private StandIn(Handler handler, SSLContext tls, boolean needsClientCertificate) {
        this.handler = handler;
        this.tls = tls;
        this.needsClientCertificate = needsClientCertificate;
        start();
    }

    public static StandIn http(Handler handler) {
        return new StandIn(handler, null, false);
    }

    public static StandIn https(SSLContext tls, Handler handler) {
        return new StandIn(handler, tls, false);
    }

    /** Accepts only clients with a certificate that the context trusts. */
    public static StandIn mutualTls(SSLContext tls, Handler handler) {
        return new StandIn(handler, tls, true);
    }

    public int port() {
        return port;
    }

    /** Without a slash at the end. */
    public String url() {
        return (tls == null ? "http" : "https") + "://127.0.0.1:" + port;
    }

    public void answer(Handler next) {
        handler = next;
    }

    public void answer(Reply always) {
        handler = _ -> always;
    }

    /** The latest requests, oldest first. */
    public List<Call> calls() {
        synchronized (calls) {
            return List.copyOf(calls);
        }
    }

    public Call lastCall() {
        return calls().getLast();
    }

    /** Drops all connections and refuses new ones. */
    public Fixture.Repair down() {
        close();
        return this::start;
    }

    /** Takes requests and holds back the answers. */
    public Fixture.Repair hang() {
        var closed = new CountDownLatch(1);
        gate = closed;
        return closed::countDown;
    }

    private void start() {
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        try {
            server = tls == null ? HttpServer.create(address, 1024) : secured(HttpsServer.create(address, 1024));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads = Executors.newVirtualThreadPerTaskExecutor();
        server.setExecutor(threads);
        server.createContext("/", this::serve);
        // The server's own thread takes after the one that starts it, and must not keep the JVM alive.
        CompletableFuture.runAsync(server::start, Thread::startVirtualThread).join();
    }

    private HttpsServer secured(HttpsServer https) {
        https.setHttpsConfigurator(new HttpsConfigurator(tls) {
            @Override
            public void configure(HttpsParameters connection) {
                SSLParameters parameters = tls.getDefaultSSLParameters();
                parameters.setNeedClientAuth(needsClientCertificate);
                connection.setSSLParameters(parameters);
            }
        });
        return https;
    }

    private void serve(HttpExchange exchange) throws IOException {
        var call = new Call(
                exchange.getRequestMethod(),
                exchange.getRequestURI(),
                exchange.getRequestHeaders(),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                exchange.getRemoteAddress().getPort());
        synchronized (calls) {
            calls.addLast(call);
            if (calls.size() > KEPT) {
                calls.removeFirst();
            }
        }
        Reply reply;
        try {
            gate.await();
            reply = handler.handle(call);
        } catch (Exception e) {
            reply = Reply.of(500, "text/plain", e.toString());
        }
        reply.headers().forEach(exchange.getResponseHeaders()::set);
        boolean empty = reply.length() == 0 || call.method().equals("HEAD");
        exchange.sendResponseHeaders(reply.status(), empty ? -1 : Math.max(reply.length(), 0));
        try {
            if (!empty) {
                reply.body().write(exchange.getResponseBody());
            }
        } catch (Exception e) {
            // Makes the server drop the connection, where closing the exchange would end the body in good order.
            throw new IOException(e);
        }
        exchange.close();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
