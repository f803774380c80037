package dev.sluice.trigger.aws;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.decision.Signal;
import dev.sluice.decision.Signal.Nature;
import dev.sluice.testkit.LocalSqs;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.TriggerContract;
import dev.sluice.trigger.cloud.WiredFixture;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Covers("aws-sqs-queue")
class SqsTriggerTest extends TriggerContract {
    private static final String TYPE = "aws-sqs-queue";
    private static final Map<String, String> KEYS =
            Map.of("awsAccessKeyID", "AKIATENANTKEY", "awsSecretAccessKey", "tenant-secret-key");

    @Override
    protected Fixture fixture(String type) throws Exception {
        LocalSqs.Queue queue = LocalSqs.shared().queue("contract");
        return new WiredFixture(URI.create(LocalSqs.shared().endpoint()).getPort(), "activationQueueLength") {
            @Override
            public Map<String, String> metadata() {
                return SqsTriggerTest.metadata(queue.url(), "http://127.0.0.1:" + wire.port());
            }

            @Override
            public Map<String, String> auth() {
                return KEYS;
            }

            @Override
            public void set(long amount) {
                queue.purge();
                queue.send((int) amount);
            }
        };
    }

    @ParameterizedTest
    @CsvSource({
        "     ,     , 5, 2, WAITING_AND_IN_FLIGHT",
        "true ,     , 5, 0, UNFINISHED",
        "false,     , 3, 0, WAITING",
        "     , true, 9, 2, WAITING_AND_IN_FLIGHT"
    })
    void countsThreeWaitingTwoInFlightAndFourDelayed(
            String onInFlight, String onDelayed, long amount, long inFlight, Nature nature) {
        LocalSqs.Queue queue = LocalSqs.shared().queue("mixed");
        queue.send(5);
        assertThat(queue.take()).isPresent();
        assertThat(queue.take()).isPresent();
        queue.sendDelayed(4, Duration.ofMinutes(10));
        var metadata = with(local(queue.url()), "scaleOnInFlight", onInFlight, "scaleOnDelayed", onDelayed);

        assertThat(harness.read(TYPE, metadata, KEYS))
                .isEqualTo(Reading.of(amount).withInFlight(inFlight));
        assertThat(harness.inspect(TYPE, metadata, true).signal())
                .isEqualTo(new Signal.Measured(new BigDecimal("5"), BigDecimal.ZERO, nature));
    }

    @Test
    void takesTheQueueAndKeysFromTheContainer() {
        LocalSqs.Queue queue = LocalSqs.shared().queue("env");
        queue.send(2);
        harness.variable("URL", queue.url()).variable("ID", "AKIAFROMENV").variable("SECRET", "secret-from-env");
        var metadata = with(
                local(null),
                "queueURLFromEnv",
                "URL",
                "awsAccessKeyIDFromEnv",
                "ID",
                "awsSecretAccessKeyFromEnv",
                "SECRET");

        assertValue(harness.read(TYPE, metadata), 2);
    }

    @Test
    void aMissingQueueIsAFailureNotZero() {
        assertFailure(
                        harness.read(TYPE, local(LocalSqs.shared().endpoint() + "/000000000000/absent"), KEYS),
                        Kind.SOURCE)
                .containsPattern("QueueDoesNotExist|NonExistentQueue");
    }

    @Test
    void queuesWithDifferentKeysShareOneClient() {
        for (int i = 0; i < 3; i++) {
            var metadata = local(LocalSqs.shared().queue("shared").url());
            assertValue(
                    harness.open(TYPE, metadata, with(KEYS, "awsAccessKeyID", "AKIA" + i))
                            .read(),
                    0);
        }
        assertThat(harness.clients().size())
                .as("three credentials and one client")
                .isEqualTo(4);
    }

    /** ElasticMQ accepts any key and never throttles, so these answers are scripted. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            403 | {"__type":"com.amazon.coral.service#InvalidSignatureException","message":"PRIVATE"} | CREDENTIAL | InvalidSignatureException
            400 | {"__type":"com.amazon.coral.service#AccessDeniedException","message":"PRIVATE"}     | CREDENTIAL | AccessDeniedException
            403 | {"__type":"com.amazonaws.sqs#RequestThrottled","message":"PRIVATE"}                 | THROTTLED  | RequestThrottled
            500 | PRIVATE | SOURCE | HTTP 500
            200 | PRIVATE | SOURCE | not one that SQS gives
            200 | {}      | SOURCE | has no ApproximateNumberOfMessages
            """)
    void namesAnErrorWithoutQuotingTheAnswer(int status, String body, Kind kind, String cause) {
        try (StandIn sqs = StandIn.http(_ -> Reply.json(status, body))) {
            assertFailure(harness.read(TYPE, metadata("orders", sqs.url()), KEYS), kind)
                    .contains(cause)
                    .doesNotContain("PRIVATE");
            assertThat(sqs.calls()).as("no retries").hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource({"awsRegion, tenant.test/", "awsRegion, x@tenant.test#", "queueURL, https://sqs.test/orders"})
    void refusesAMalformedParameter(String key, String value) {
        assertFailure(harness.read(TYPE, with(local("orders"), key, value), KEYS), Kind.INVALID)
                .contains(key);
    }

    @Test
    void withoutCredentialsSaysWhichAreMissing() {
        assertFailure(harness.read(TYPE, local("orders")), Kind.CREDENTIAL).contains("awsAccessKeyID");
    }

    private static Map<String, String> local(String queueUrl) {
        return metadata(queueUrl, LocalSqs.shared().endpoint());
    }

    static Map<String, String> metadata(String queueUrl, String endpoint) {
        return with(Map.of("awsRegion", "eu-west-1", "awsEndpoint", endpoint), "queueURL", queueUrl);
    }
}
