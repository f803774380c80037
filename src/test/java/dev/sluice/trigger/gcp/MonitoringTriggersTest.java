package dev.sluice.trigger.gcp;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Call;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.StandInFixture;
import dev.sluice.trigger.TriggerContract;
import dev.sluice.trigger.cloud.LocalIssuer;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Covers({"gcp-pubsub", "gcp-stackdriver"})
class MonitoringTriggersTest extends TriggerContract {
    static final String ENDPOINT = "CLOUDSDK_API_ENDPOINT_OVERRIDES_MONITORING";
    static final Map<String, String> SUBSCRIPTION = Map.of("subscriptionName", "orders");

    private static final String KEY = "GoogleApplicationCredentials";
    private static final Map<String, String> METRIC = Map.of("projectId", "shop-eu", "filter", "metric.type=\"a/b\"");

    private volatile StandIn.Handler monitoring = _ -> series("\"int64Value\":\"4\"");

    @AutoClose
    private final StandIn google = StandIn.http(call -> google(call, monitoring));

    @BeforeEach
    void pointAtTheStandIn() {
        harness.trust("127.0.0.1")
                .environment(ENDPOINT, google.url() + "/")
                .clock(Clock.fixed(Instant.parse("2026-03-01T10:00:00.5Z"), ZoneOffset.UTC));
    }

    @Override
    protected Fixture fixture(String type) {
        boolean pubSub = type.equals("gcp-pubsub");
        return new StandInFixture(pubSub ? "activationValue" : "activationTargetValue") {
            private final String revoked = LocalIssuer.revokedGoogleKey(server.url() + "/token");

            @Override
            protected Reply answer(Call call, long amount) throws Exception {
                return google(call, _ -> series("\"int64Value\":\"" + amount + "\""));
            }

            @Override
            public void prepare(Harness prepared) {
                prepared.trust("127.0.0.1").environment(ENDPOINT, server.url());
            }

            @Override
            public Map<String, String> metadata() {
                return pubSub ? SUBSCRIPTION : METRIC;
            }

            @Override
            public Map<String, String> auth() {
                return Map.of(KEY, LocalIssuer.googleKey(server.url() + "/token"));
            }

            @Override
            public Map<String, String> wrongAuth() {
                return Map.of(KEY, revoked);
            }
        };
    }

    @ParameterizedTest
    @CsvSource({
        "subscriptionName, orders, , shop-prod, subscription/num_undelivered_messages, subscription_id",
        "subscriptionName, projects/other/subscriptions/orders, OldestUnackedMessageAge, other, subscription/oldest_unacked_message_age, subscription_id",
        "topicName, projects/shop.test:old/topics/orders, SendRequestCount, shop.test:old, topic/send_request_count, topic_id"
    })
    void asksForThePubSubMetricInTheRightProject(
            String key, String name, String mode, String project, String metric, String label) {
        assertValue(read("gcp-pubsub", with(Map.of(key, name), "mode", mode)), 4);

        Call call = google.lastCall();
        assertThat(call.path()).isEqualTo("/v3/projects/" + project + "/timeSeries");
        assertThat(call.query("filter"))
                .isEqualTo(
                        "metric.type=\"pubsub.googleapis.com/%s\" AND resource.labels.%s=\"orders\" AND resource.labels.project_id=\"%s\"",
                        metric, label, project);
        assertThat(call.query("interval.startTime")).isEqualTo("2026-03-01T09:58:00Z");
        assertThat(call.query("interval.endTime")).isEqualTo("2026-03-01T10:00:00Z");
    }

    @Test
    void aggregatesADistributionWithAQuery() {
        monitoring = _ -> Reply.json("{\"timeSeriesData\":[{\"pointData\":[{\"values\":[{\"doubleValue\":12.5}]}]}]}");

        assertValue(
                read("gcp-pubsub", with(SUBSCRIPTION, "mode", "AckLatencies", "aggregation", "percentile99")), "12.5");
        assertThat(google.lastCall().path()).isEqualTo("/v3/projects/shop-prod/timeSeries:query");
        assertThat(google.lastCall().json().path("query").asString())
                .contains("subscription/ack_latencies", "resource.subscription_id == 'orders'", "within 300s")
                .endsWith("group_by [], percentile(value, 99)");
    }

    @Test
    void passesOnTheAlignment() {
        assertValue(
                read(
                        "gcp-stackdriver",
                        with(
                                METRIC,
                                "alignmentPeriodSeconds",
                                "60",
                                "alignmentAligner",
                                "next_older",
                                "alignmentReducer",
                                "percentile_05",
                                "filterDuration",
                                "10")),
                4);

        Call call = google.lastCall();
        assertThat(call.query("aggregation.alignmentPeriod")).isEqualTo("60s");
        assertThat(call.query("aggregation.perSeriesAligner")).isEqualTo("ALIGN_NEXT_OLDER");
        assertThat(call.query("aggregation.crossSeriesReducer")).isEqualTo("REDUCE_PERCENTILE_05");
        assertThat(call.query("interval.startTime")).isEqualTo("2026-03-01T09:50:00Z");
    }

    @Test
    void looksPastAnEmptyPage() {
        monitoring = call -> "more".equals(call.query("pageToken"))
                ? series("\"doubleValue\":0.3")
                : Reply.json("{\"nextPageToken\":\"more\"}");

        assertValue(read("gcp-stackdriver", METRIC), "0.3");
    }

    @Test
    void noDataIsAFailureUnlessTheManifestGivesANumber() {
        monitoring = _ -> Reply.json("{\"unit\":\"1\"}");

        assertFailure(read("gcp-pubsub", SUBSCRIPTION), Kind.SOURCE).contains("valueIfNull");
        assertThat(read("gcp-pubsub", with(SUBSCRIPTION, "valueIfNull", "0.0"))).isEqualTo(new Reading.NoData());
        assertValue(read("gcp-stackdriver", with(METRIC, "valueIfNull", "2")), 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | {"executionErrors":[{"message":"PRIVATE"}]}                       | SOURCE     | only part
            200 | {"timeSeries":[{"points":[{"value":{"distributionValue":{}}}]}]}  | SOURCE     | distribution
            200 | {"timeSeries":[{"points":[{"value":{"doubleValue":"NaN"}}]}]}     | SOURCE     | not a finite number
            200 | ''                                                                | SOURCE     | not one that
            400 | {"error":{"status":"INVALID_ARGUMENT","message":"PRIVATE"}}       | SOURCE     | filter
            403 | {"error":{"status":"PERMISSION_DENIED","message":"PRIVATE"}}      | CREDENTIAL | monitoring.viewer
            429 | {"error":{"status":"RESOURCE_EXHAUSTED","message":"PRIVATE"}}     | THROTTLED  | 429
            """)
    void anErrorIsNeverTakenForNoData(int status, String body, Kind kind, String cause) {
        monitoring = _ -> Reply.json(status, body);

        assertFailure(read("gcp-stackdriver", with(METRIC, "valueIfNull", "0")), kind)
                .contains(cause)
                .doesNotContain("PRIVATE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            gcp-pubsub      | subscriptionName       | a" OR "b
            gcp-pubsub      | mode                   | a' b
            gcp-pubsub      | aggregation            | percentile101
            gcp-pubsub      | topicName              | both
            gcp-pubsub      | subscriptionSize       | 5
            gcp-pubsub      | credentialsFromEnvFile | KEY_PATH
            gcp-stackdriver | credentialsFromEnvFile | KEY_PATH
            gcp-stackdriver | projectId              | a/../b
            gcp-stackdriver | alignmentPeriodSeconds | 30
            """)
    void refusesAParameterBeforeAnyRequest(String type, String key, String value) {
        assertFailure(read(type, with(type.equals("gcp-pubsub") ? SUBSCRIPTION : METRIC, key, value)), Kind.INVALID)
                .contains(key);
        assertThat(google.calls()).isEmpty();
    }

    private Reading read(String type, Map<String, String> metadata) {
        harness.variable("KEY_JSON", LocalIssuer.googleKey(google.url() + "/token"));
        return harness.read(type, with(metadata, "credentialsFromEnv", "KEY_JSON"));
    }

    static Reply google(Call call, StandIn.Handler monitoring) throws Exception {
        if (call.path().equals("/token")) {
            return LocalIssuer.google(call);
        }
        return call.hasBearer(LocalIssuer.GOOGLE_TOKEN) ? monitoring.handle(call) : Reply.status(401);
    }

    static Reply series(String newest) {
        return Reply.json(
                "{\"timeSeries\":[{\"points\":[{\"value\":{" + newest + "}},{\"value\":{\"int64Value\":\"99\"}}]}]}");
    }
}
