package dev.sluice.trigger.azure;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.testkit.LocalServiceBus;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.TriggerContract;
import dev.sluice.trigger.cloud.MovableClock;
import dev.sluice.trigger.cloud.WiredFixture;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Covers("azure-servicebus")
class ServiceBusTriggerTest extends TriggerContract {
    private static final String TYPE = "azure-servicebus";

    @AutoClose
    private final LocalServiceBus bus = LocalServiceBus.start();

    private final Map<String, String> auth = Map.of("connection", bus.connectionString());

    @Override
    protected Fixture fixture(String type) throws Exception {
        LocalServiceBus own = LocalServiceBus.start();
        return new WiredFixture(own.port(), "activationMessageCount", own) {
            @Override
            public Map<String, String> metadata() {
                return Map.of("queueName", "orders");
            }

            @Override
            public Map<String, String> auth() {
                return Map.of("connection", LocalServiceBus.connectionString(wire.port(), LocalServiceBus.KEY));
            }

            @Override
            public Map<String, String> wrongAuth() {
                return Map.of("connection", LocalServiceBus.connectionString(wire.port(), "not-the-key"));
            }

            @Override
            public void set(long amount) {
                own.setQueue("orders", amount);
            }
        };
    }

    @Test
    void readsASubscriptionAndAQueueWithASlashInItsName() {
        bus.setSubscription("events", "billing", 4);
        bus.setQueue("eu/orders", 6);

        assertValue(harness.read(TYPE, Map.of("topicName", "events", "subscriptionName", "billing"), auth), 4);
        assertValue(harness.read(TYPE, Map.of("queueName", "eu/Orders"), auth), 6);
    }

    @Test
    void aMissingEntityIsAFailureNotZero() {
        assertFailure(harness.read(TYPE, Map.of("queueName", "absent"), auth), Kind.SOURCE)
                .isEqualTo("Service Bus has no queue absent");
        assertFailure(harness.read(TYPE, Map.of("topicName", "t", "subscriptionName", "s"), auth), Kind.SOURCE)
                .isEqualTo("Service Bus has no subscription s in topic t");
        assertFailure(
                        harness.read(
                                TYPE, Map.of("topicName", "t", "subscriptionName", ".*", "useRegex", "true"), auth),
                        Kind.SOURCE)
                .isEqualTo("Service Bus has no topic t");
    }

    @ParameterizedTest
    @CsvSource({"q-\\d+, sum, 31125", "q-\\d+, max, 249", "q-\\d+, avg, 124", "Q-1|q-10, sum, 11", "q, avg, 0"})
    void combinesWholeNamesOverEveryPage(String pattern, String operation, long expected) {
        for (int i = 0; i < 250; i++) {
            bus.setQueue("q-" + i, i);
        }
        bus.setQueue("q-1-archive", 1000);

        assertValue(
                harness.read(TYPE, Map.of("queueName", pattern, "useRegex", "true", "operation", operation), auth),
                expected);
    }

    @Test
    void pagesThroughSubscriptionsThatFillTheLastPageExactly() {
        for (int i = 0; i < 200; i++) {
            bus.setSubscription("events", "s" + i, 2);
        }
        assertValue(
                harness.read(TYPE, Map.of("topicName", "events", "subscriptionName", "s.*", "useRegex", "true"), auth),
                400);
    }

    @Test
    void anEmptyNamespaceMatchesNothing() {
        assertValue(harness.read(TYPE, Map.of("queueName", ".*", "useRegex", "true"), auth), 0);
    }

    @Test
    void manyQueuesShareOneListing() {
        var time = new MovableClock();
        harness.clock(time.clock);
        List<OpenTrigger> triggers = openQueues(250);
        int before = bus.requests();

        bus.setQueue("q-249", 5000);
        time.advance(Duration.ofSeconds(5));
        List<Reading> readings = triggers.stream().map(OpenTrigger::read).toList();

        assertValue(readings.get(17), 17);
        assertValue(readings.get(249), 5000);
        assertThat(bus.requests() - before).as("three pages for 250 reads").isEqualTo(3);
    }

    @Test
    void aQueueThatTheListingLacksIsReadByItself() {
        harness.clock(new MovableClock().clock);
        openQueues(10);
        bus.setQueue("new", 3);

        assertValue(harness.read(TYPE, Map.of("queueName", "new"), auth), 3);
    }

    @Test
    void aCredentialThatMayNotListReadsEachQueueAndAsksOnlyOnce() {
        bus.denyListing();
        openQueues(11);

        assertThat(bus.requests()).isEqualTo(12);
    }

    @ParameterizedTest
    @ValueSource(ints = {429, 503})
    void backsOffWhenThrottled(int status) {
        bus.failWith(status);
        assertFailure(harness.read(TYPE, Map.of("queueName", "orders"), auth), Kind.THROTTLED)
                .doesNotContain("50009");
        assertThat(bus.requests()).as("no retries").isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "PRIVATE", "<html>PRIVATE</html>"})
    void anAnswerWithoutCountsIsAFailure(String body) {
        try (StandIn other = StandIn.http(_ -> Reply.of(200, "application/atom+xml", body))) {
            var there = Map.of("connection", LocalServiceBus.connectionString(other.port(), "key"));
            assertFailure(harness.read(TYPE, Map.of("queueName", "orders"), there), Kind.SOURCE)
                    .doesNotContain("PRIVATE");
            assertFailure(harness.read(TYPE, Map.of("queueName", ".*", "useRegex", "true"), there), Kind.SOURCE)
                    .doesNotContain("PRIVATE");
        }
    }

    @Test
    void takesConnectionStringsAsPeopleSaveThem() throws IOException {
        bus.setQueue("orders", 2);
        String endpoint = "endpoint=sb://127.0.0.1:" + bus.port() + "/; UseDevelopmentEmulator=True;";
        String signature =
                MessagingAccess.of(bus.connectionString(), Clock.systemUTC()).token("sb://127.0.0.1/orders");

        for (String connection : List.of(
                bus.connectionString() + ";EntityPath=orders;\r\n", endpoint + "SharedAccessSignature=" + signature)) {
            harness.variable("BUS", connection);
            assertValue(harness.read(TYPE, Map.of("queueName", "orders", "connectionFromEnv", "BUS")), 2);
        }
    }

    @Test
    void saysWhatAConnectionStringLacks() {
        var partial = Map.of("connection", "Endpoint=sb://127.0.0.1;SharedAccessKeyName=reader");
        assertFailure(harness.read(TYPE, Map.of("queueName", "orders"), partial), Kind.CREDENTIAL)
                .isEqualTo("the connection string in connection has no SharedAccessKey");
    }

    @ParameterizedTest
    @CsvSource({
        "orders, events, , , either queueName",
        ", events, , , subscriptionName is required",
        ", , , , queueName is required",
        "a/../b, , , , not a Service Bus name",
        "orders?x=1, , , , not a Service Bus name",
        "(orders, , , true, invalid regular expression"
    })
    void refusesNamesThatCannotBeRead(String queue, String topic, String subscription, String regex, String cause) {
        var metadata = with(
                Map.of(), "queueName", queue, "topicName", topic, "subscriptionName", subscription, "useRegex", regex);
        assertFailure(harness.read(TYPE, metadata, auth), Kind.INVALID).contains(cause);
    }

    @Test
    void noSecondHoldsMoreTurnsThanTheLimit() {
        var pacer = new Pacer(9, Duration.ofSeconds(2), 0);
        List<Optional<Duration>> waits =
                IntStream.range(0, 28).mapToObj(_ -> pacer.take(0)).toList();

        assertThat(waits.subList(0, 9)).containsOnly(Optional.of(Duration.ZERO));
        assertThat(waits.subList(9, 18)).containsOnly(Optional.of(Duration.ofSeconds(1)));
        assertThat(waits.subList(18, 27)).containsOnly(Optional.of(Duration.ofSeconds(2)));
        assertThat(waits.getLast()).as("a wait that is too long").isEmpty();
        assertThat(pacer.take(Duration.ofMillis(2500).toNanos())).contains(Duration.ofMillis(500));
    }

    private List<OpenTrigger> openQueues(int count) {
        List<OpenTrigger> triggers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            bus.setQueue("q-" + i, i);
        }
        for (int i = 0; i < count; i++) {
            triggers.add(harness.open(TYPE, Map.of("queueName", "q-" + i), auth));
            assertValue(triggers.getLast().read(), i);
        }
        return triggers;
    }
}
