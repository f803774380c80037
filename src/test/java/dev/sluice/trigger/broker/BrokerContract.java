package dev.sluice.trigger.broker;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.testkit.Await;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.TriggerContract;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What the tests of brokers and databases check beyond the contract. */
public abstract class BrokerContract extends TriggerContract {

    /**
     * Reads 500 different triggers at once, and then closes them.
     *
     * @param connections the server's own count of this test's connections
     */
    protected void assertShared(IntFunction<OpenTrigger> trigger, Callable<Integer> connections, int atMost)
            throws Exception {
        List<OpenTrigger> triggers = IntStream.range(0, 500).mapToObj(trigger).toList();
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Callable<Reading>> reads =
                    triggers.stream().<Callable<Reading>>map(open -> open::read).toList();
            for (Future<Reading> reading : threads.invokeAll(reads)) {
                assertThat(reading.get()).isInstanceOf(Reading.Value.class);
            }
        }
        Await.eventually(() -> assertThat(connections.call()).isPositive());
        assertThat(connections.call()).isLessThanOrEqualTo(atMost);

        triggers.forEach(OpenTrigger::close);
        Await.eventually(() -> assertThat(connections.call()).isZero());
    }

    /**
     * For a trigger that comes to a server named localhost. The system knows that name too, so a client that looked it
     * up behind the guard's back would get its value from the test's own server, and fail this.
     */
    protected static void assertResolvedByTheGuardAlone(
            String type, Map<String, String> metadata, Map<String, String> auth, long value) {
        try (var knowing = new Harness()) {
            Await.eventually(() -> assertValue(knowing.read(type, metadata, auth), value));
        }
        try (var refusing = new Harness().timeout(Duration.ofSeconds(1)).resolver(host -> {
            throw new UnknownHostException(host);
        })) {
            Await.eventually(() -> assertFailure(refusing.read(type, metadata, auth), Reading.Failure.Kind.SOURCE)
                    .contains("cannot resolve"));
        }
    }

    /** Asserts that the trigger is refused before anything is opened, and gives the cause. */
    protected String refusal(String type, Map<String, String> metadata, Map<String, String> auth) {
        Reading.Failure failure = harness.bind(type, metadata, auth).failure();
        assertFailure(failure, Reading.Failure.Kind.INVALID);
        return failure.cause();
    }
}
