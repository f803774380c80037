package dev.sluice.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;

/** An application's own endpoint for the metrics-api trigger: it answers {@code {"value": n}}, or 500 while broken. */
public final class LocalGauge implements AutoCloseable {
    private final HttpServer server;
    private final AtomicInteger reads = new AtomicInteger();
    private volatile Number value;
    private volatile String authorization = "";

    public LocalGauge(Number value) {
        this.value = value;
        try {
            server =
                    HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.start();
    }

    public String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/gauge";
    }

    /** A trigger that asks for one replica or Job for each unit, as one line of YAML. */
    public String trigger() {
        return "{type: metrics-api, metadata: {url: '" + url() + "', valueLocation: value, targetValue: '1'}}";
    }

    /** Also mends it. */
    public void set(Number newValue) {
        value = newValue;
    }

    public void breakDown() {
        value = null;
    }

    /** The Authorization header of the latest read; empty if it had none. */
    public String authorization() {
        return authorization;
    }

    /** Waits until that many more cycles have read it and ended, which the start of one further read shows. */
    public void awaitCycles(int count) {
        int goal = reads.get() + count + 1;
        Await.until(count + " more reads of " + url(), () -> reads.get() >= goal);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            reads.incrementAndGet();
            authorization = Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), "");
            Number current = value;
            byte[] body = (current == null ? "broken" : "{\"value\": " + current + "}").getBytes(UTF_8);
            exchange.sendResponseHeaders(current == null ? 500 : 200, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
