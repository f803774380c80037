package dev.sluice.trigger.aws;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static dev.sluice.trigger.aws.LocalCloudWatch.KEYS;
import static dev.sluice.trigger.aws.LocalCloudWatch.result;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.net.Json;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.TriggerContract;
import dev.sluice.trigger.cloud.WiredFixture;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Covers("aws-cloudwatch")
class CloudWatchTriggerTest extends TriggerContract {
    private static final String TYPE = "aws-cloudwatch";

    @AutoClose
    private LocalCloudWatch cloudWatch;

    @BeforeEach
    void start() throws IOException {
        cloudWatch = new LocalCloudWatch();
    }

    @Override
    protected Fixture fixture(String type) throws Exception {
        var own = new LocalCloudWatch();
        return new WiredFixture(own.port(), "activationTargetMetricValue", own) {
            @Override
            public Map<String, String> metadata() {
                return at(wire.port());
            }

            @Override
            public Map<String, String> auth() {
                return KEYS;
            }

            @Override
            public Map<String, String> wrongAuth() {
                return with(KEYS, "awsAccessKeyID", "AKIAUNKNOWN");
            }

            @Override
            public void set(long amount) {
                own.answer(200, _ -> result("Complete", amount + ".0, 99.0"));
            }
        };
    }

    @Test
    void asksForWholePeriodsNewestFirst() {
        harness.clock(Clock.fixed(Instant.parse("2026-03-01T10:07:40Z"), ZoneOffset.UTC));
        cloudWatch.answer(200, _ -> result("Complete", "0.1"));

        assertValue(
                read(
                        "metricStatPeriod",
                        "60",
                        "metricCollectionTime",
                        "180",
                        "metricEndTimeOffset",
                        "50",
                        "metricStat",
                        "Sum",
                        "metricUnit",
                        "Count"),
                "0.1");

        JsonNode request = cloudWatch.requests.getLast();
        assertThat(request.path("StartTime").asLong())
                .isEqualTo(Instant.parse("2026-03-01T10:03:00Z").getEpochSecond());
        assertThat(request.path("EndTime").asLong())
                .isEqualTo(Instant.parse("2026-03-01T10:06:00Z").getEpochSecond());
        assertThat(request.path("ScanBy").asString()).isEqualTo("TimestampDescending");
        assertThat(request.at("/MetricDataQueries/0/MetricStat")).isEqualTo(Json.MAPPER.readTree("""
                {"Metric": {"Namespace": "Shop", "MetricName": "Orders",
                            "Dimensions": [{"Name": "Zone", "Value": "a"}, {"Name": "Tier", "Value": "gold, plus"}]},
                 "Period": 60, "Stat": "Sum", "Unit": "Count"}"""));
    }

    @Test
    void anExpressionTakesThePlaceOfTheMetric() {
        cloudWatch.answer(200, _ -> result("Complete", "2.0"));

        assertValue(read("expression", "SELECT MAX(Orders) FROM Shop", "awsAccountId", "111122223333"), 2);
        assertThat(cloudWatch.requests.getLast().at("/MetricDataQueries/0")).isEqualTo(Json.MAPPER.readTree("""
                {"Id": "q1", "Expression": "SELECT MAX(Orders) FROM Shop", "Period": 300, "AccountId": "111122223333"}"""));
    }

    @Test
    void looksPastAnEmptyPage() {
        cloudWatch.answer(
                200,
                request -> request.path("NextToken").asString("").equals("more")
                        ? result("Complete", "8.0")
                        : "{\"MetricDataResults\":[{\"StatusCode\":\"PartialData\",\"Values\":[]}],\"NextToken\":\"more\"}");

        assertValue(read(), 8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"MetricDataResults\":[]}",
                "{\"MetricDataResults\":[{\"StatusCode\":\"Complete\",\"Values\":[]}]}"
            })
    void noDataIsWhatTheManifestSays(String empty) {
        cloudWatch.answer(200, _ -> empty);

        assertThat(read()).isEqualTo(new Reading.NoData());
        assertValue(read("minMetricValue", "1.5"), "1.5");
        assertFailure(read("ignoreNullValues", "false"), Kind.SOURCE).contains("no data");
    }

    @ParameterizedTest
    @CsvSource({"Forbidden, CREDENTIAL", "InternalError, SOURCE"})
    void aFailedQueryInASuccessfulAnswerIsNotZero(String statusCode, Kind kind) {
        cloudWatch.answer(200, _ -> result(statusCode, ""));

        assertFailure(read(), kind).contains("CloudWatch");
    }

    @ParameterizedTest
    @CsvSource({
        "400, ThrottlingException, THROTTLED",
        "400, ValidationException, SOURCE",
        "500, InternalServiceFault, SOURCE"
    })
    void namesAnErrorWithoutQuotingIt(int status, String code, Kind kind) {
        cloudWatch.answer(status, _ -> "{\"__type\":\"" + code + "\",\"message\":\"PRIVATE\"}");

        assertFailure(read(), kind).contains("HTTP " + status).doesNotContain("PRIVATE");
    }

    @ParameterizedTest
    @CsvSource({
        "metricStatPeriod, 90",
        "metricCollectionTime, 400",
        "metricUnit, Furlongs",
        "dimensionValue, a",
        "metricName, "
    })
    void refusesWhatCloudWatchWould(String key, String value) {
        assertFailure(read(key, value), Kind.INVALID).contains(key);
    }

    private Reading read(String... settings) {
        return harness.read(TYPE, with(at(cloudWatch.port()), settings), KEYS);
    }

    private static Map<String, String> at(int port) {
        return Map.of(
                "awsRegion", "eu-west-1",
                "awsEndpoint", "http://127.0.0.1:" + port,
                "namespace", "Shop",
                "metricName", "Orders",
                "dimensionName", "Zone;Tier",
                "dimensionValue", "a;gold, plus",
                "targetMetricValue", "5");
    }
}
