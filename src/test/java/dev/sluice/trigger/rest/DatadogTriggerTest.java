package dev.sluice.trigger.rest;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.testkit.Certificates;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.StandInFixture;
import dev.sluice.trigger.TriggerContract;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;

@Covers("datadog")
class DatadogTriggerTest extends TriggerContract {

    private static final Certificates AUTHORITY = new Certificates();
    private static final SSLContext TLS =
            AUTHORITY.issue("datadog", "api.datadog.test").sslContext();
    private static final String QUERY = "sum:queue.depth{app:shop}";

    @Override
    protected StandInFixture fixture(String type) {
        return new StandInFixture("activationQueryValue", TLS) {
            @Override
            public Map<String, String> metadata() {
                return Map.of("query", QUERY, "queryValue", "5");
            }

            @Override
            public Map<String, String> auth() {
                return Map.of(
                        "apiKey",
                        "the-api-key",
                        "appKey",
                        "the-app-key",
                        "datadogSite",
                        "datadog.test:" + server.port(),
                        "ca",
                        AUTHORITY.caPem());
            }

            @Override
            public Map<String, String> wrongAuth() {
                return with(auth(), "appKey", "wrong-app-key");
            }

            @Override
            protected Reply answer(StandIn.Call call, long amount) {
                if (!"the-api-key".equals(call.header("DD-API-KEY"))
                        || !"the-app-key".equals(call.header("DD-APPLICATION-KEY"))) {
                    return Reply.json(403, "{\"errors\": [\"Forbidden\"]}");
                }
                return call.path().equals("/api/v1/query") && QUERY.equals(call.query("query"))
                        ? series("[[1000.0, 99.0], [2000.0, " + amount + ".0], [3000.0, null]]")
                        : Reply.status(400);
            }
        };
    }

    @Test
    void asksForTheStatedWindowAndStepsBackFromTheLatestPoint() {
        harness.clock(Clock.fixed(Instant.ofEpochSecond(10_000), ZoneOffset.UTC));
        try (StandInFixture datadog = fixture("datadog")) {
            Map<String, String> metadata =
                    with(datadog.metadata(), "age", "120", "timeWindowOffset", "30", "lastAvailablePointOffset", "1");
            assertValue(harness.read("datadog", metadata, datadog.auth()), 99);
            assertThat(Stream.of("from", "to").map(datadog.server.lastCall()::query))
                    .containsExactly("9850", "9970");
            assertFailure(
                            harness.read("datadog", with(metadata, "lastAvailablePointOffset", "2"), datadog.auth()),
                            Kind.SOURCE)
                    .contains("too few points");
        }
    }

    @Test
    void combinesSeriesOnlyWhenToldHow() {
        try (StandInFixture datadog = fixture("datadog")) {
            datadog.server.answer(series("[[1, 2]]", "[[1, 5]]"));
            assertFailure(harness.read("datadog", datadog.metadata(), datadog.auth()), Kind.SOURCE)
                    .contains("2 series", "queryAggregator");
            assertValue(
                    harness.read("datadog", with(datadog.metadata(), "queryAggregator", "average"), datadog.auth()),
                    "3.5");
            assertValue(harness.read("datadog", with(datadog.metadata(), "queryAggregator", "max"), datadog.auth()), 5);
        }
    }

    @Test
    void fillsInForMissingDataButNotForErrors() {
        try (StandInFixture datadog = fixture("datadog")) {
            OpenTrigger strict = harness.open("datadog", datadog.metadata(), datadog.auth());
            OpenTrigger filled =
                    harness.open("datadog", with(datadog.metadata(), "metricUnavailableValue", "1.5"), datadog.auth());
            for (Reply empty : List.of(series(), series("[]"), series("[[1, null]]"), Reply.status(422))) {
                datadog.server.answer(empty);
                assertFailure(strict.read(), Kind.SOURCE).contains("no data");
                assertValue(filled.read(), "1.5");
            }
            datadog.server.answer(Reply.json("{\"status\": \"error\", \"error\": \"private words\", \"series\": []}"));
            assertFailure(filled.read(), Kind.SOURCE).doesNotContain("private");
            datadog.server.answer(Reply.status(429).header("X-RateLimit-Reset", "30"));
            assertFailure(filled.read(), Kind.THROTTLED).contains("429");
        }
    }

    @Test
    void readsThroughTheClusterAgent() {
        try (StandIn agent = StandIn.https(
                TLS,
                call -> call.hasBearer("agent-token")
                        ? Reply.json("{\"items\": [{\"value\": \"7500m\"}]}")
                        : Reply.status(401))) {
            Map<String, String> metadata = Map.of(
                    "useClusterAgentProxy",
                    "true",
                    "datadogMetricName",
                    "depth",
                    "datadogMetricNamespace",
                    "shop",
                    "targetValue",
                    "5");
            Map<String, String> auth = Map.of(
                    "datadogMetricsService",
                    "agent",
                    "datadogNamespace",
                    "test",
                    "datadogMetricsServicePort",
                    "" + agent.port(),
                    "unsafeSsl",
                    "true",
                    "authMode",
                    "bearer",
                    "token",
                    "agent-token");

            assertValue(harness.read("datadog", metadata, auth), "7.5");
            assertThat(agent.lastCall().path())
                    .isEqualTo("/apis/external.metrics.k8s.io/v1beta1/namespaces/shop/datadogmetric@shop:depth");
        }
    }

    private static Reply series(String... pointLists) {
        return Reply.json(Stream.of(pointLists)
                .map(points -> "{\"pointlist\": " + points + "}")
                .collect(Collectors.joining(",", "{\"status\": \"ok\", \"series\": [", "]}")));
    }
}
