package dev.sluice.trigger.azure;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Call;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.StandInFixture;
import dev.sluice.trigger.TriggerContract;
import dev.sluice.trigger.cloud.LocalIssuer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Covers("azure-pipelines")
class PipelinesTriggerTest extends TriggerContract {
    private static final String TYPE = "azure-pipelines";
    private static final Map<String, String> AUTH = Map.of("personalAccessToken", "personal-access-token");
    private static final String QUEUED = "{\"demands\":[\"Agent.Version -gtVersion 2.1\"]}";
    private static final String RUNNING = "{\"receiveTime\":\"2026-03-01T10:00:00Z\"}";
    private static final String FINISHED = "{\"receiveTime\":\"2026-03-01T09:00:00Z\",\"result\":\"succeeded\"}";

    private volatile List<String> jobs = List.of(QUEUED);
    private volatile int poolId = 12;

    @AutoClose
    private final StandIn devOps = StandIn.http(call -> devOps(call, poolId, jobs));

    @Override
    protected Fixture fixture(String type) {
        return new StandInFixture("activationTargetPipelinesQueueLength") {
            @Override
            protected Reply answer(Call call, long amount) {
                return devOps(call, 12, Collections.nCopies((int) amount, QUEUED));
            }

            @Override
            public Map<String, String> metadata() {
                return pool(server);
            }

            @Override
            public Map<String, String> auth() {
                return AUTH;
            }

            @Override
            public Map<String, String> wrongAuth() {
                return Map.of("personalAccessToken", "an-expired-token");
            }
        };
    }

    @Test
    void runningJobsAreInFlightAndFinishedOnesDoNotCount() {
        jobs = List.of(QUEUED, RUNNING, RUNNING, FINISHED);

        assertThat(read()).isEqualTo(Reading.of(3).withInFlight(2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            maven, docker |                                  | 3
            maven, docker | requireAllDemands                | 1
            maven         | requireAllDemandsAndIgnoreOthers | 3
            Maven         |                                  | 1
            Maven         | caseInsensitiveDemandsProcessing | 2
            """)
    void countsTheJobsWhoseDemandsFit(String demands, String option, long expected) {
        jobs = List.of(
                QUEUED,
                "{\"demands\":[\"maven\",\"Agent.Version -gtVersion 2.1\"]}",
                "{\"demands\":[\"docker\",\"maven\"]}",
                "{\"demands\":[\"maven\",\"gpu\"]}");

        assertValue(option == null ? read("demands", demands) : read("demands", demands, option, "true"), expected);
    }

    @Test
    void countsTheJobsThatMatchTheParent() {
        jobs = List.of(
                QUEUED,
                "{\"matchedAgents\":[{\"name\":\"other\"},{\"name\":\"template\"}]}",
                "{\"matchedAgents\":[{\"name\":\"other\"}]}");

        assertValue(read("parent", "template"), 1);
    }

    @ParameterizedTest
    @CsvSource({
        "poolID, 12, $top=250",
        "jobsToFetch, 900, $top=900",
        "fetchUnfinishedJobsOnly, true, completedRequestCount=0"
    })
    void asksForAsManyJobsAsTheManifestSays(String key, String value, String query) {
        assertValue(read("poolName", null, "poolID", "12", key, value), 1);
        assertThat(devOps.calls())
                .singleElement()
                .extracting(call -> call.uri().getQuery())
                .isEqualTo(query);
    }

    @Test
    void findsAPoolAgainAfterItIsRecreated() {
        OpenTrigger trigger = harness.open(TYPE, pool(devOps), AUTH);
        assertValue(trigger.read(), 1);

        poolId = 13;
        assertFailure(trigger.read(), Kind.SOURCE).contains("agent pool");
        assertValue(trigger.read(), 1);
    }

    @Test
    void anUnknownPoolIsAFailureNotZero() {
        assertFailure(read("poolName", "absent"), Kind.SOURCE).contains("0 agent pools named absent");
    }

    @ParameterizedTest
    @CsvSource({"203, <html>PRIVATE</html>, CREDENTIAL", "429, PRIVATE, THROTTLED", "200, {}, SOURCE", "200, '', SOURCE"
    })
    void otherAnswersAreFailures(int status, String body, Kind kind) {
        devOps.answer(Reply.json(status, body));

        assertFailure(read(), kind).doesNotContain("PRIVATE");
    }

    @Test
    void workloadIdentityStandsInForAToken() {
        try (StandIn entra = LocalIssuer.entra(harness.trust("127.0.0.1"))) {
            assertValue(harness.read(TYPE, pool(devOps)), 1);
            assertThat(entra.lastCall().form("scope")).isEqualTo("499b84ac-1321-427f-aa17-267ca6975798/.default");
        }
    }

    private Reading read(String... settings) {
        return harness.read(TYPE, with(pool(devOps), settings), AUTH);
    }

    private static Map<String, String> pool(StandIn server) {
        return Map.of("organizationURL", server.url() + "/shop/", "poolName", "Linux & more");
    }

    private static Reply devOps(Call call, int poolId, List<String> jobs) {
        String pools = "/shop/_apis/distributedtask/pools";
        if (!call.hasBasic("", AUTH.get("personalAccessToken")) && !call.hasBearer(LocalIssuer.AZURE_TOKEN)) {
            return Reply.status(401);
        } else if (call.path().equals(pools)) {
            return list("Linux & more".equals(call.query("poolName")) ? List.of("{\"id\":" + poolId + "}") : List.of());
        }
        return call.path().equals(pools + "/" + poolId + "/jobrequests") ? list(jobs) : Reply.status(404);
    }

    private static Reply list(List<String> items) {
        return Reply.json("{\"count\":" + items.size() + ",\"value\":" + items + "}");
    }
}
