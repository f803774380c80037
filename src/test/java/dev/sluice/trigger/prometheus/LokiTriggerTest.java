package dev.sluice.trigger.prometheus;

import static dev.sluice.trigger.Harness.assertFailure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.StandInFixture;
import dev.sluice.trigger.TriggerContract;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Covers("loki")
class LokiTriggerTest extends TriggerContract {

    private static final String QUERY = "sum(rate({app=\"shop\"} |= `error` [1m]))";

    @Override
    protected StandInFixture fixture(String type) {
        return new StandInFixture("activationThreshold") {
            @Override
            public Map<String, String> metadata() {
                return Map.of(
                        "serverAddress",
                        server.url() + "/loki",
                        "query",
                        QUERY,
                        "threshold",
                        "5",
                        "tenantName",
                        "team",
                        "authModes",
                        "basic");
            }

            @Override
            public Map<String, String> auth() {
                return Map.of("username", "reader", "password", "loki-password");
            }

            @Override
            public Map<String, String> wrongAuth() {
                return Map.of("username", "reader", "password", "wrong-password");
            }

            @Override
            protected Reply answer(StandIn.Call call, long amount) {
                if (!call.hasBasic("reader", "loki-password") || !"team".equals(call.header("X-Scope-OrgID"))) {
                    return Reply.status(401);
                }
                return call.path().equals("/loki/api/v1/query") && QUERY.equals(call.query("query"))
                        ? result("vector", "{\"metric\":{},\"value\":[1588889221,\"" + amount + "\"]}")
                        : Reply.status(404);
            }
        };
    }

    @ParameterizedTest
    @CsvSource({
        "'', ''",
        "/, ''",
        "/loki/api/v1/, ''",
        "/loki/api/v1/query, ''",
        "/lo, /lo",
        "/api/logs/v1/team/, /api/logs/v1/team",
        "/gateway/loki/api/v1/query/, /gateway"
    })
    void keepsAGatewaysPathAndRepeatsNoPartOfItsOwn(String given, String prefix) {
        try (StandIn loki = StandIn.http(_ -> result("vector", ""))) {
            harness.read("loki", Map.of("serverAddress", loki.url() + given, "query", QUERY, "threshold", "5"));

            assertThat(loki.lastCall().path()).isEqualTo(prefix + "/loki/api/v1/query");
        }
    }

    @Test
    void tellsEmptyAnswersLogLinesAndThrottlingApart() {
        try (StandInFixture loki = fixture("loki")) {
            OpenTrigger trigger = harness.open("loki", loki.metadata(), loki.auth());

            loki.server.answer(result("vector", ""));
            assertThat(trigger.read()).isEqualTo(new Reading.NoData());

            loki.server.answer(result("streams", "{\"stream\":{},\"values\":[[\"1\",\"a private line\"]]}"));
            assertFailure(trigger.read(), Kind.SOURCE).contains("log lines").doesNotContain("private");

            loki.server.answer(Reply.of(429, "text/plain", "too many outstanding requests"));
            assertFailure(trigger.read(), Kind.THROTTLED).contains("429");
        }
    }

    private static Reply result(String type, String series) {
        return Reply.json("""
                {"status":"success","data":{"resultType":"%s","result":[%s],"stats":{"cache":{"result":{"requests":0}}}}}""".formatted(type, series));
    }
}
