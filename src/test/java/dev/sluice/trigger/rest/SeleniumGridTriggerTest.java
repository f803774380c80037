package dev.sluice.trigger.rest;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.net.Json;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.StandInFixture;
import dev.sluice.trigger.TriggerContract;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Covers("selenium-grid")
class SeleniumGridTriggerTest extends TriggerContract {

    private static final String CHROME = "{\"browserName\": \"chrome\", \"platformName\": \"linux\"}";

    @Override
    protected StandInFixture fixture(String type) {
        return new StandInFixture("activationThreshold") {
            @Override
            public Map<String, String> metadata() {
                return Map.of("url", server.url() + "/graphql", "browserName", "chrome", "platformName", "Linux");
            }

            @Override
            public Map<String, String> auth() {
                return Map.of("username", "grid", "password", "grid-password");
            }

            @Override
            public Map<String, String> wrongAuth() {
                return Map.of("authType", "Bearer", "accessToken", "wrong-token");
            }

            @Override
            protected Reply answer(StandIn.Call call, long amount) {
                return call.hasBasic("grid", "grid-password")
                                && call.json().path("query").asString().contains("sessionQueueRequests")
                        ? grid(Collections.nCopies((int) amount, CHROME), List.of())
                        : Reply.status(401);
            }
        };
    }

    @Test
    void freeSlotsTakeRequestsAndTheRestFillNewNodes() {
        try (StandInFixture grid = fixture("selenium-grid")) {
            // Free: 2 on the first node, none on the draining one, and 1 on the last, which has only one such slot.
            grid.server.answer(grid(
                    Collections.nCopies(8, CHROME),
                    List.of(node("UP", 3, 3, 1), node("DRAINING", 3, 3, 1), node("UP", 4, 1, 0))));
            assertThat(harness.read("selenium-grid", with(grid.metadata(), "nodeMaxSessions", "2")))
                    .isEqualTo(Reading.of(2 + 3).withInFlight(2));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            browserVersion         | 131.0.1        | "browserVersion": "131"          | 1
            browserVersion         | 131.0.1        | "browserVersion": "132"          | 0
            browserVersion         | 131.0.1        | "other": 1                       | 0
            platformName           | Windows 11     | "platformName": "win10"          | 1
            platformName           | Windows 11     | "platformName": "linux"          | 0
            enableManagedDownloads | true           | "se:downloadsEnabled": true      | 1
            enableManagedDownloads | false          | "se:downloadsEnabled": true      | 0
            capabilities           | {"my:gpu": 1}  | "my:gpu": 1                      | 1
            capabilities           | {"my:gpu": 1}  | "my:gpu": 2                      | 0
            capabilities           | {"goog:x": 1}  | "browserVersion": null           | 1
            """)
    void countsOnlyRequestsThatThisKindOfNodeServes(String key, String value, String capability, int expected) {
        try (StandInFixture grid = fixture("selenium-grid")) {
            grid.server.answer(grid(
                    List.of(
                            "{\"browserName\": \"Chrome\", " + capability + "}",
                            "{\"browserName\": \"firefox\"}",
                            "not json"),
                    List.of()));
            assertValue(
                    harness.read("selenium-grid", with(grid.metadata(), "platformName", null, key, value)), expected);
        }
    }

    @Test
    void aGraphQlErrorIsNotAnEmptyQueue() {
        try (StandInFixture grid = fixture("selenium-grid")) {
            grid.server.answer(Reply.json("{\"errors\": [{\"message\": \"private words\"}], \"data\": null}"));
            assertFailure(harness.read("selenium-grid", grid.metadata()), Kind.SOURCE)
                    .contains("/graphql")
                    .doesNotContain("private");
        }
    }

    private static Map<String, Object> node(String status, int maxSession, int slots, int sessions) {
        return Map.of(
                "status",
                status,
                "maxSession",
                maxSession,
                "sessionCount",
                sessions,
                "stereotypes",
                "[{\"slots\": " + slots + ", \"stereotype\": " + CHROME + "}]",
                "sessions",
                Collections.nCopies(sessions, Map.of("slot", Map.of("stereotype", CHROME))));
    }

    private static Reply grid(List<String> requests, List<Map<String, Object>> nodes) {
        return Reply.json(Json.MAPPER.writeValueAsString(Map.of(
                "data",
                Map.of(
                        "sessionsInfo",
                        Map.of("sessionQueueRequests", requests),
                        "nodesInfo",
                        Map.of("nodes", nodes)))));
    }
}
