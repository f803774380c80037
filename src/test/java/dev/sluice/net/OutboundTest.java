package dev.sluice.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.net.OutboundException.Kind;
import dev.sluice.testkit.Await;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutboundTest {

    private static final Duration LONG = Duration.ofSeconds(30);
    private static final int LIMIT = 1 << 20;

    private final StandIn server = StandIn.http(_ -> Reply.text("ok"));
    private final Outbound outbound = new Outbound(
            new OutboundSettings(LONG, LIMIT, 4, List.of()), Harness::loopbackOnly, ProxySelector.of(null));
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final CountDownLatch never = new CountDownLatch(1);

    @AfterEach
    void close() {
        threads.shutdownNow();
        outbound.close();
        server.close();
    }

    @Test
    void keepsOneConnectionAliveAndSurvivesTheServerClosingIt() throws Exception {
        Request request = get("/");
        outbound.send(request);
        server.answer(Reply.chunked(out -> out.write(new byte[1024])));
        outbound.send(request);
        server.answer(Reply.status(204));
        outbound.send(request);
        outbound.send(request);
        assertThat(server.calls().stream().map(StandIn.Call::clientPort).distinct())
                .hasSize(1);

        server.down().close();
        assertThat(outbound.send(request).status()).isEqualTo(204);
    }

    @Test
    void cutsOffASourceThatHangsOrDrips() {
        var dropped = new CountDownLatch(1);
        server.answer(Reply.chunked(out -> {
            try {
                while (!never.await(20, TimeUnit.MILLISECONDS)) {
                    out.write('x');
                    out.flush();
                }
            } catch (IOException e) {
                dropped.countDown();
            }
        }));
        Await.until("the server sees the connection dropped", () -> {
            assertThat(within(Duration.ofMillis(300), get("/drip")).kind()).isEqualTo(Kind.TIMED_OUT);
            return dropped.await(1, TimeUnit.SECONDS);
        });

        server.hang();
        assertThat(within(Duration.ofMillis(300), get("/hang")))
                .hasMessage("timed out after 300 ms waiting for 127.0.0.1:" + server.port());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1023, 1024, 1025, 16384, 16385, 300_000, LIMIT})
    void returnsAnAnswerUpToTheLimitWhole(int size) throws IOException {
        byte[] body = new byte[size];
        new Random(size).nextBytes(body);
        for (long length : new long[] {size, -1}) {
            server.answer(new Reply(200, Map.of(), length, out -> out.write(body)));
            assertThat(outbound.send(get("/")).body()).isEqualTo(body);
        }
    }

    @Test
    void refusesHugeAnswersWithoutReadingThem() throws Exception {
        var finished = new AtomicInteger();
        server.answer(call -> new Reply(200, Map.of(), call.path().equals("/declared") ? 100 << 20 : -1, out -> {
            byte[] piece = new byte[1 << 16];
            for (int i = 0; i < 1600; i++) {
                out.write(piece);
            }
            finished.incrementAndGet();
        }));
        List<Callable<OutboundException>> reads = IntStream.range(0, 12)
                .<Callable<OutboundException>>mapToObj(n ->
                        () -> within(LONG, get(n % 2 == 0 ? "/declared" : "/chunked")))
                .toList();

        for (Future<OutboundException> failure : threads.invokeAll(reads)) {
            assertThat(failure.get()).hasMessageEndingWith("larger than the limit of 1 MiB");
        }
        assertThat(finished).hasValue(0);
    }

    @Test
    void holdsTwoLargeAnswersAtOnceWhileSmallOnesPass() throws Exception {
        server.answer(call -> Reply.text("x".repeat(call.path().equals("/large") ? 500_000 : 10)));
        var held = new AtomicInteger();
        var release = new Semaphore(0);
        for (int i = 0; i < 3; i++) {
            var _ = threads.submit(() -> outbound.send(get("/large"), response -> {
                held.incrementAndGet();
                release.acquireUninterruptibly();
                return response;
            }));
        }
        Await.until("two are held", () -> held.get() >= 2 && server.calls().size() == 3);

        assertThat(outbound.send(get("/small")).body()).hasSize(10);
        Await.throughout(Duration.ofMillis(200), () -> assertThat(held).hasValue(2));
        release.release(3);
        Await.until("the third is read", () -> held.get() == 3);
    }

    @Test
    void deadUrlsAreCappedAndDoNotStarveAHealthyOneOnTheSameHost() throws Exception {
        server.answer(call -> call.path().equals("/healthy") || never.await(1, TimeUnit.MINUTES)
                ? Reply.text("ok")
                : Reply.status(504));
        List<Request> dead =
                IntStream.range(0, 8).mapToObj(n -> get("/dead/" + n)).toList();

        List<Future<Response>> first = dead.stream()
                .map(request -> threads.submit(() -> outbound.send(request)))
                .toList();
        Await.until("twice the cap hang", () -> server.calls().size() == 8);
        assertThat(outbound.send(get("/healthy")).text()).isEqualTo("ok");

        first.forEach(read -> read.cancel(true));
        Await.until("they are known to hang", () -> dead.stream().allMatch(request -> request.hung.get()));
        dead.forEach(request -> threads.execute(() -> within(LONG, request)));
        Await.until("their own lane is full", () -> server.calls().size() >= 9 + 4);
        assertThat(outbound.send(get("/healthy")).text()).isEqualTo("ok");
        Await.throughout(
                Duration.ofMillis(400), () -> assertThat(server.calls()).hasSize(9 + 4 + 1));

        never.countDown();
        Await.until("they have recovered", () -> dead.stream().noneMatch(request -> request.hung.get()));
    }

    @Test
    void credentialsStayWithTheServerThatTheyWereMeantFor() throws IOException {
        try (StandIn other = StandIn.http(
                call -> call.path().equals("/back") ? redirect(server.url() + "/end") : Reply.text("other"))) {
            server.answer(call -> switch (call.path()) {
                case "/near" -> redirect("end");
                case "/far" -> redirect(other.url() + "/back");
                case "/loop" -> redirect("/loop");
                default -> Reply.text(call.header("Authorization") + " " + call.header("X-Key"));
            });
            UnaryOperator<Request> secret =
                    request -> request.bearer("t").header("X-Key", "k").query("key", "q");

            assertThat(outbound.send(secret.apply(get("/near"))).text()).isEqualTo("Bearer t k");
            assertThat(outbound.send(secret.apply(get("/far"))).text()).isEqualTo("null null");
            assertThat(other.lastCall().headers()).doesNotContainKeys("Authorization", "X-key");
            assertThat(other.lastCall().query("key")).isNull();

            assertThat(within(
                            LONG,
                            Request.of("POST", URI.create(server.url() + "/far"))
                                    .form(Map.of("secret", "s"))))
                    .hasMessageContaining("redirected a POST");
            assertThat(other.calls()).hasSize(1);
            assertThat(within(LONG, get("/loop"))).hasMessageContaining("more than 5 times");
        }
    }

    @Test
    void errorsNameOnlyTheHost() throws Exception {
        Request request =
                Request.get(Urls.parse("http://me:p%40ss@my_app.test:" + server.port() + "/private?token=private"));
        server.answer(call -> Reply.of(call.hasBasic("me", "p@ss") ? 500 : 401, "text/plain", "private"));
        String host = "my_app.test:" + server.port();

        assertThatThrownBy(() -> outbound.send(request).ok())
                .hasMessage(host + " answered HTTP 500 Internal Server Error");
        server.down();
        OutboundException failure = within(LONG, request);
        assertThat(failure).hasMessage("cannot connect to " + host).hasNoCause();
        assertThat(failure.getStackTrace()).isEmpty();
        assertThat(within(LONG, request.at("nowhere.invalid", 80)))
                .hasMessage("cannot resolve the name of nowhere.invalid:80");
        assertThatThrownBy(() -> request.header("X-Key", "private\r\nX-Other: 1"))
                .hasMessageNotContaining("private");
    }

    @Test
    void goesThroughAProxyThatAloneKnowsTheName() throws Exception {
        try (var proxied = new Outbound(
                outbound.settings(),
                Harness::loopbackOnly,
                ProxySelector.of(new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port())))) {
            Request request = Request.get(URI.create("http://source.invalid/stats?a=1"));
            assertThat(proxied.send(request).text()).isEqualTo("ok");
            assertThat(server.lastCall().uri()).hasToString("http://source.invalid/stats?a=1");

            server.down().close();
            assertThat(proxied.send(request).text()).isEqualTo("ok");
        }
    }

    private OutboundException within(Duration limit, Request request) {
        return catchThrowableOfType(
                OutboundException.class, () -> Deadline.within(limit, () -> outbound.send(request)));
    }

    private Request get(String path) {
        return Request.get(URI.create(server.url() + path));
    }

    private static Reply redirect(String location) {
        return Reply.status(307).header("Location", location);
    }
}
