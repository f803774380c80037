package dev.sluice.trigger.prometheus;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.MetricType;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.testkit.LocalPrometheus;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.PodIdentity;
import dev.sluice.trigger.Problem;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.TriggerContract;
import dev.sluice.trigger.Wire;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Covers("prometheus")
class PrometheusTriggerTest extends TriggerContract {

    private static final Reply SEVEN = Reply.json("""
            {"data":{"result":[{"value":[1.5,"7"],"metric":{"value":"9","result":"x"}}],"resultType":"vector"},"status":"success"}""");

    @Override
    protected Fixture fixture(String type) throws IOException {
        LocalPrometheus prometheus = LocalPrometheus.shared();
        var wire = new Wire(prometheus.port());
        return new Fixture() {
            @Override
            public Map<String, String> metadata() {
                return query("http://127.0.0.1:" + wire.port(), "sum(contract_backlog{queue=\"a+b\"})");
            }

            @Override
            public String activationKey() {
                return "activationThreshold";
            }

            @Override
            public void set(long amount) {
                prometheus.set("contract_backlog{queue=\"a+b\"}", amount);
            }

            @Override
            public Repair down() throws Exception {
                return wire.down();
            }

            @Override
            public Repair hang() {
                return wire.hang();
            }

            @Override
            public void close() throws Exception {
                wire.close();
            }
        };
    }

    @Test
    void readsScalarsAndExactDecimals() {
        assertValue(read("3 + 4"), 7);
        assertValue(read("vector(0.0004)"), "0.0004");
    }

    @ParameterizedTest
    @ValueSource(strings = {"no_such_metric", "vector(0) / 0", "vector(1) / 0"})
    void nothingIsNoDataUnlessTheManifestMakesItAFailure(String query) {
        assertThat(read(query)).isEqualTo(new Reading.NoData());
        assertFailure(
                        harness.read(
                                "prometheus",
                                with(query(LocalPrometheus.shared().url(), query), "ignoreNullValues", "false")),
                        Kind.SOURCE)
                .contains("ignoreNullValues is false");
    }

    @Test
    void saysWhatIsWrongWithAQuery() {
        assertFailure(read("up or vector(1)"), Kind.SOURCE).contains("2 series");
        assertFailure(read("up[1m]"), Kind.SOURCE).contains("not one number");
        assertFailure(read("sum(hidden_name"), Kind.SOURCE)
                .contains("400", "query is not valid")
                .doesNotContain("hidden_name");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "[]",
                "",
                "<html>login</html>",
                "{\"status\":\"success\"}",
                "{\"status\":\"error\",\"data\":{\"result\":[]}}",
                "{\"status\":\"success\",\"data\":{\"result\":["
            })
    void anAnswerFromSomethingElseNeverPassesForNoData(String body) {
        try (StandIn server = StandIn.http(_ -> Reply.json(body))) {
            assertFailure(harness.read("prometheus", query(server.url(), "up")), Kind.SOURCE)
                    .doesNotContain("login");
        }
    }

    @Test
    void sendsExtraParametersAndHeadersBelowThePathOfTheAddress() {
        try (StandIn server = StandIn.http(_ -> SEVEN)) {
            assertValue(
                    harness.read(
                            "prometheus",
                            with(
                                    query(server.url() + "/thanos/", "a & b"),
                                    "namespace",
                                    "shop&x=1",
                                    "queryParameters",
                                    "dedup=false, k=a=b",
                                    "customHeaders",
                                    "X-Scope-OrgID=team,host=elsewhere.test")),
                    7);

            StandIn.Call call = server.lastCall();
            assertThat(call.path()).isEqualTo("/thanos/api/v1/query");
            assertThat(Stream.of("query", "namespace", "dedup", "k").map(call::query))
                    .containsExactly("a & b", "shop&x=1", "false", "a=b");
            assertThat(call.header("X-Scope-OrgID")).isEqualTo("team");
            assertThat(call.header("Host")).startsWith("127.0.0.1");
        }
    }

    @Test
    void authenticatesAndReportsARefusal() {
        try (StandIn server = StandIn.http(call -> call.hasBearer("right-token") ? SEVEN : Reply.status(401))) {
            Map<String, String> metadata = with(query(server.url(), "up"), "authModes", "bearer");
            assertValue(harness.read("prometheus", metadata, Map.of("bearerToken", "right-token")), 7);
            assertFailure(harness.read("prometheus", metadata, Map.of("bearerToken", "wrong-token")), Kind.CREDENTIAL)
                    .contains("401");

            harness.identity(PodIdentity.of(PodIdentity.Provider.GCP));
            assertFailure(harness.read("prometheus", metadata, Map.of("bearerToken", "right-token")), Kind.INVALID)
                    .contains("pod identity");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            avg(busy{app="a"}) * 100                              | true
            100 * (avg by (app) (rate(x[5m])))                    | true
            round(avg(x), 0.1)                                    | true
            sum(rate(errors[1m])) / sum(rate(requests[1m]))       | true
            histogram_quantile(0.9, sum by (le) (rate(x[1m])))    | true
            sum(rate(requests{path="/api/avg(x)"}[1m]))           | false
            sum(bytes) / 1024                                     | false
            avg_over_time(queue_depth[5m])                        | false
            sum(avg by (queue) (depth))                           | false
            avg(busy) * count(busy)                               | false
            """)
    void advisesValueForAQueryThatIsAlreadyAnAverage(String query, boolean advised) {
        Map<String, String> metadata = query("http://prometheus.test", query);
        assertThat(harness.inspect("prometheus", metadata, false).problems().stream()
                        .map(Problem::code))
                .isEqualTo(advised ? List.of("averaged-query") : List.of());
        assertThat(harness.metricType(MetricType.VALUE)
                        .inspect("prometheus", metadata, false)
                        .problems())
                .isEmpty();
    }

    private Reading read(String query) {
        return harness.read("prometheus", query(LocalPrometheus.shared().url(), query));
    }

    private static Map<String, String> query(String server, String query) {
        return Map.of("serverAddress", server, "query", query, "threshold", "5");
    }
}
