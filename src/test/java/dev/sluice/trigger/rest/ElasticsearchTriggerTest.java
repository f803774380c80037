package dev.sluice.trigger.rest;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.testkit.Certificates;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.StandInFixture;
import dev.sluice.trigger.TriggerContract;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Covers("elasticsearch")
class ElasticsearchTriggerTest extends TriggerContract {

    private static final String QUERY = "{\"query\": {\"term\": {\"state\": \"new\"}}}";

    @Override
    protected StandInFixture fixture(String type) {
        return new StandInFixture("activationTargetValue") {
            @Override
            public Map<String, String> metadata() {
                return Map.of(
                        "addresses",
                        server.url(),
                        "username",
                        "elastic",
                        "index",
                        "orders; logs-*",
                        "query",
                        QUERY,
                        "valueLocation",
                        "hits.total.value",
                        "targetValue",
                        "5");
            }

            @Override
            public Map<String, String> auth() {
                return Map.of("password", "elastic-password");
            }

            @Override
            public Map<String, String> wrongAuth() {
                return Map.of("password", "wrong-password");
            }

            @Override
            protected Reply answer(StandIn.Call call, long amount) {
                if (!call.hasBasic("elastic", "elastic-password")) {
                    return Reply.json(401, "{\"error\": {\"type\": \"security_exception\"}, \"status\": 401}");
                }
                return call.path().equals("/orders,logs-*/_search")
                                && call.body().equals(QUERY)
                        ? result(false, 0, amount)
                        : Reply.status(404);
            }
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"cloud.test:PORT$abc$kibana", "cloud.test$abc:PORT$kibana:9244"})
    void runsATemplateOnElasticCloud(String deployment) {
        try (StandIn cloud = StandIn.https(new Certificates().server().sslContext(), _ -> result(false, 0, 7))) {
            String id = "shop:"
                    + Base64.getEncoder()
                            .encodeToString(deployment
                                    .replace("PORT", "" + cloud.port())
                                    .getBytes(UTF_8));
            Map<String, String> metadata = Map.of(
                    "index",
                    "orders",
                    "searchTemplateName",
                    "open",
                    "parameters",
                    "since: 10:30; who:\"x",
                    "valueLocation",
                    "hits.total.value",
                    "unsafeSsl",
                    "true");

            Reading reading = harness.read(
                    "elasticsearch", metadata, Map.of("cloudID", id, "apiKey", "a2V5", "targetValue", "5"));

            assertThat(reading).isEqualTo(Reading.of(7).withTarget(new BigDecimal(5)));
            StandIn.Call call = cloud.lastCall();
            assertThat(List.of(call.header("Host"), call.path(), call.header("Authorization")))
                    .containsExactly("abc.cloud.test:" + cloud.port(), "/orders/_search/template", "ApiKey a2V5");
            assertThat(call.body()).isEqualTo("{\"id\":\"open\",\"params\":{\"since\":\"10:30\",\"who\":\"\\\"x\"}}");
        }
    }

    @Test
    void countsPastTenThousandHitsUnlessTheQuerySetsALimit() {
        try (StandInFixture elastic = fixture("elasticsearch")) {
            elastic.server.answer(
                    call -> result(false, 0, "true".equals(call.query("track_total_hits")) ? 25_000 : 10_000));
            Map<String, String> total = with(elastic.metadata(), "valueLocation", "hits.total.value");

            assertValue(harness.read("elasticsearch", total, elastic.auth()), 25_000);
            assertValue(
                    harness.read(
                            "elasticsearch", with(total, "query", "{\"track_total_hits\": 10000}"), elastic.auth()),
                    10_000);
        }
    }

    @Test
    void movesToTheNextNodeAndStaysThere() {
        try (StandInFixture good = fixture("elasticsearch");
                StandIn bad = StandIn.http(_ -> Reply.status(503))) {
            good.set(7);
            OpenTrigger trigger = harness.open(
                    "elasticsearch",
                    with(good.metadata(), "addresses", bad.url() + "," + good.server.url()),
                    good.auth());
            assertValue(trigger.read(), 7);
            assertValue(trigger.read(), 7);
            assertThat(bad.calls()).hasSize(1);
        }
    }

    @Test
    void onlyACompleteSearchCanBeNoData() {
        try (StandInFixture node = fixture("elasticsearch")) {
            Map<String, String> metadata = with(node.metadata(), "valueLocation", "aggregations.age.value");
            assertFailure(harness.read("elasticsearch", metadata, node.auth()), Kind.SOURCE)
                    .contains("is null");
            OpenTrigger trigger =
                    harness.open("elasticsearch", with(metadata, "ignoreNullValues", "true"), node.auth());
            assertThat(trigger.read()).isEqualTo(new Reading.NoData());

            for (Reply reply : List.of(
                    result(true, 0, 1), result(false, 2, 1), Reply.json(404, "{\"error\": {}}"), Reply.json("{}"))) {
                node.server.answer(reply);
                assertFailure(trigger.read(), Kind.SOURCE)
                        .containsAnyOf("partial", "no such index", "not a search result");
            }
            node.server.answer(Reply.json(429, "{\"error\": {\"type\": \"es_rejected_execution_exception\"}}"));
            assertFailure(trigger.read(), Kind.THROTTLED).contains("429");
        }
    }

    private static Reply result(boolean timedOut, int failedShards, long hits) {
        return Reply.json("""
                {"took": 1, "timed_out": %s, "_shards": {"total": 3, "failed": %d},
                 "hits": {"total": {"value": %d, "relation": "eq"}, "hits": []}, "aggregations": {"age": {"value": null}}}""".formatted(timedOut, failedShards, hits));
    }
}
