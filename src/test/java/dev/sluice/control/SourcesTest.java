package dev.sluice.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.sluice.decision.MetricType;
import dev.sluice.decision.Reading;
import dev.sluice.decision.ResourceId;
import dev.sluice.net.Outbound;
import dev.sluice.net.OutboundSettings;
import dev.sluice.testkit.Await;
import dev.sluice.trigger.Credentials;
import dev.sluice.trigger.SharedClients;
import dev.sluice.trigger.TriggerContext;
import dev.sluice.trigger.Triggers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SourcesTest {

    private final Outbound outbound = new Outbound(OutboundSettings.DEFAULTS.withTimeout(Duration.ofSeconds(30)));
    private final Sources sources = new Sources(
            owner -> new TriggerContext(outbound, new SharedClients(), Map.of(), Clock.systemUTC(), owner, null));
    private final AtomicInteger reads = new AtomicInteger();
    private final Runnable one = new AtomicInteger()::incrementAndGet;
    private final Runnable another = new AtomicInteger()::incrementAndGet;
    private volatile int status = 200;
    private volatile String retryAfter = "soon";
    private HttpServer server;

    @BeforeEach
    void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
            try (exchange) {
                byte[] body = ("{\"value\": " + reads.incrementAndGet() + "}").getBytes(UTF_8);
                exchange.getResponseHeaders().add("Retry-After", retryAfter);
                exchange.sendResponseHeaders(status, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
    }

    @AfterEach
    void close() throws IOException {
        server.stop(0);
        outbound.close();
    }

    @Test
    void identicalTriggersShareAReadThatIsRecentEnough() {
        long start = System.nanoTime();
        Sources.Sample first = open("/a", "one", one).read(start);
        Sources.Shared shared = open("/a", "another", another);

        assertThat(shared.read(start)).isSameAs(first);
        assertThat(reads).hasValue(1);

        assertThat(shared.read(System.nanoTime()).reading()).isNotEqualTo(first.reading());
        assertThat(reads).hasValue(2);
    }

    @Test
    void differentTriggersShareNothing() {
        long start = System.nanoTime();

        open("/a", "one", one).read(start);
        open("/b", "one", one).read(start);

        assertThat(reads).hasValue(2);
    }

    @Test
    void aThrottledSourceIsLeftAloneAndThenReadAgain() {
        Sources.Shared source = open("/a", "one", one);
        status = 429;
        Sources.Sample refused = source.read(System.nanoTime());
        status = 200;

        assertThat(((Reading.Failure) refused.reading()).kind()).isEqualTo(Reading.Failure.Kind.THROTTLED);
        assertThat(source.read(System.nanoTime())).isSameAs(refused);

        Await.until("a good read", () -> source.read(System.nanoTime()).reading() instanceof Reading.Value);
        assertThat(reads).hasValue(2);
        source.read(System.nanoTime());
        assertThat(reads).hasValue(3);
    }

    @Test
    void aThrottledSourceIsLeftAloneForAsLongAsItAsks() {
        status = 429;
        List<Sources.Shared> asking = new ArrayList<>();
        for (String wait : List.of("120", "Fri, 01 Jan 2100 00:00:00 GMT", "Sun, 06 Nov 1994 08:49:37 GMT")) {
            retryAfter = wait;
            asking.add(open("/" + asking.size(), "one", one));
            asking.getLast().read(System.nanoTime());
        }
        status = 200;

        Await.until(
                "the usual wait ends",
                () -> asking.getLast().read(System.nanoTime()).reading() instanceof Reading.Value);
        assertThat(asking.subList(0, 2))
                .allSatisfy(source ->
                        assertThat(source.read(System.nanoTime()).reading()).isInstanceOf(Reading.Failure.class));
        assertThat(reads).hasValue(4);
    }

    @Test
    void theWaitDoublesUpToAMinuteAndNoSourceGetsMoreThanFive() {
        assertThat(Stream.iterate(0L, before -> Sources.backoffNanos(before, Duration.ZERO))
                        .skip(1)
                        .limit(7)
                        .map(nanos -> Duration.ofNanos(nanos).toSeconds()))
                .containsExactly(2L, 4L, 8L, 16L, 32L, 60L, 60L);
        assertThat(Sources.backoffNanos(0, Duration.ofDays(1_000_000)))
                .isEqualTo(Duration.ofMinutes(5).toNanos());
    }

    @Test
    void aSourceStaysOpenUntilItsLastUserLetsGo() {
        Sources.Shared source = open("/a", "one", one);
        open("/a", "another", another);

        source.release(one);
        assertThat(source.read(System.nanoTime()).reading()).isInstanceOf(Reading.Value.class);

        source.release(another);
        Await.until("it is closed", () -> source.read(System.nanoTime()).reading() instanceof Reading.Failure);
        assertThat(open("/a", "one", one).read(System.nanoTime()).reading()).isInstanceOf(Reading.Value.class);
    }

    private Sources.Shared open(String path, String owner, Runnable user) {
        String url = "http://127.0.0.1:" + server.getAddress().getPort() + path;
        return sources.open(
                Triggers.bind(
                        "metrics-api",
                        Map.of("url", url, "valueLocation", "value", "targetValue", "1"),
                        Credentials.NONE,
                        MetricType.AVERAGE_VALUE,
                        false),
                new ResourceId(ResourceId.Kind.SCALED_OBJECT, "shop", owner, owner),
                user);
    }
}
