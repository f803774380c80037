package dev.sluice.trigger;

import static dev.sluice.trigger.Harness.assertFailure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.Signal;
import dev.sluice.testkit.Await;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * What every trigger must do. A trigger's test extends this, is annotated with {@link Covers}, gives a {@link Fixture},
 * and adds tests of what is particular to it.
 */
public abstract class TriggerContract {

    /** For the subclass's own tests; closed after each. */
    protected final Harness harness = new Harness();

    /** A new fixture for one of the covered types. It must not depend on JUnit's lifecycle, as the benchmark calls it too. */
    protected abstract Fixture fixture(String type) throws Exception;

    @AfterEach
    void closeHarness() {
        harness.close();
    }

    @TestFactory
    Stream<DynamicContainer> keepsTheContract() {
        return Stream.of(getClass().getAnnotation(Covers.class).value()).map(type -> {
            try {
                return dynamicContainer(type, new Run(type, fixture(type)).tests());
            } catch (Exception e) {
                throw new IllegalStateException("No fixture for " + type, e);
            }
        });
    }

    private record Run(String type, Fixture fixture) {

        Stream<DynamicTest> tests() {
            List<DynamicTest> tests = new ArrayList<>();
            tests.add(dynamicTest(type + " reads the right value", this::readsTheRightValue));
            if (fixture.activationKey() != null) {
                tests.add(dynamicTest(type + " is active only above its activation threshold", this::activates));
            }
            if (fixture.wrongAuth() != null) {
                tests.add(dynamicTest(
                        type + " reports wrong credentials without repeating them", this::refusesWrongCredentials));
            }
            if (fixture.canFail()) {
                tests.add(dynamicTest(type + " fails while its source hangs, and recovers", this::timesOut));
                tests.add(dynamicTest(type + " fails while its source is down, and recovers", this::survivesAnOutage));
            }
            tests.add(dynamicTest(type + " shares identical reads and closes cleanly", this::closesCleanly));
            return tests.stream().onClose(() -> {
                try {
                    fixture.close();
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            });
        }

        void readsTheRightValue() throws Exception {
            try (Harness harness = harness()) {
                assertThat(harness.inspect(
                                        type,
                                        fixture.metadata(),
                                        !fixture.auth().isEmpty())
                                .problems())
                        .noneMatch(Problem::isError);
                OpenTrigger trigger = open(harness);
                for (long amount : new long[] {7, 3, 0}) {
                    fixture.set(amount);
                    awaitAmount(trigger, amount);
                }
            }
        }

        void activates() throws Exception {
            try (Harness harness = harness()) {
                Map<String, String> metadata = Harness.with(fixture.metadata(), fixture.activationKey(), "3");
                var signal = (Signal.Measured)
                        harness.inspect(type, metadata, !fixture.auth().isEmpty())
                                .signal();
                OpenTrigger trigger = harness.open(type, metadata, fixture.auth());
                for (long amount : new long[] {7, 3}) {
                    fixture.set(amount);
                    var value = (Reading.Value) awaitAmount(trigger, amount);
                    boolean active =
                            value.active() == null ? value.amount().compareTo(signal.activation()) > 0 : value.active();
                    assertThat(active).as("active at %d", amount).isEqualTo(amount > 3);
                }
            }
        }

        void refusesWrongCredentials() {
            try (Harness harness = harness()) {
                assertFailure(checked(harness.read(type, fixture.metadata(), fixture.wrongAuth())), Kind.CREDENTIAL)
                        .isNotBlank();
            }
        }

        void timesOut() throws Exception {
            fixture.set(7);
            try (Harness harness = harness().timeout(Duration.ofMillis(500))) {
                OpenTrigger trigger = open(harness);
                awaitAmount(trigger, 7);
                failsUntilRepaired(trigger, fixture.hang());
            }
        }

        void survivesAnOutage() throws Exception {
            fixture.set(7);
            try (Harness harness = harness().timeout(Duration.ofSeconds(1))) {
                OpenTrigger trigger = open(harness);
                awaitAmount(trigger, 7);
                failsUntilRepaired(trigger, fixture.down());
            }
        }

        void closesCleanly() throws Exception {
            fixture.set(7);
            try (Harness harness = harness()) {
                BoundTrigger bound = harness.bind(type, fixture.metadata(), fixture.auth());
                ResourceId owner = harness.context().owner();
                assertThat(bound.key(owner))
                        .isEqualTo(harness.bind(type, fixture.metadata(), fixture.auth())
                                .key(owner));
                assertNoSecret(bound.key(owner) + " " + bound.origins());

                OpenTrigger first = open(harness);
                OpenTrigger second = open(harness);
                awaitAmount(first, 7);
                int clients = harness.clients().size();
                awaitAmount(second, 7);
                assertThat(harness.clients().size()).as("shared clients").isEqualTo(clients);

                first.close();
                first.close();
                assertFailure(first.read(), Kind.SOURCE).contains("closed");
                awaitAmount(second, 7);
                second.close();
                Await.until("every client is released", () -> harness.clients().size() == 0);
            }
        }

        private void failsUntilRepaired(OpenTrigger trigger, Fixture.Repair fault) throws Exception {
            try (fault) {

                AtomicReference<Reading> reading = new AtomicReference<>();
                // A source that is watched may serve its last value for a moment, but never another one.
                Await.until("a read fails", () -> {
                    reading.set(checked(trigger.read()));
                    return reading.get() instanceof Reading.Failure
                            || fixture.amount(reading.get()).intValue() != 7;
                });
                assertFailure(reading.get(), Kind.SOURCE).isNotBlank();
            }
            fixture.set(3);
            awaitAmount(trigger, 3);
        }

        private Reading awaitAmount(OpenTrigger trigger, long amount) {
            AtomicReference<Reading> last = new AtomicReference<>();
            Await.eventually(() -> {
                last.set(checked(trigger.read()));
                assertThat(last.get()).isNotInstanceOf(Reading.Failure.class);
                assertThat(fixture.amount(last.get()))
                        .isEqualByComparingTo(BigDecimal.valueOf(fixture.expected(amount)));
            });
            return last.get();
        }

        private Reading checked(Reading reading) {
            assertNoSecret(reading.toString());
            return reading;
        }

        private void assertNoSecret(String text) {
            Stream.of(fixture.auth(), fixture.wrongAuth())
                    .filter(Objects::nonNull)
                    .flatMap(auth -> auth.values().stream())
                    .filter(value -> value.length() >= 8)
                    .forEach(secret -> assertThat(text).doesNotContain(secret));
        }

        private OpenTrigger open(Harness harness) {
            return harness.open(type, fixture.metadata(), fixture.auth());
        }

        private Harness harness() {
            var harness = new Harness();
            fixture.prepare(harness);
            return harness;
        }
    }
}
