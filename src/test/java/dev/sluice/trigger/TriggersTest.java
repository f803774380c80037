package dev.sluice.trigger;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.decision.ResourceId;
import dev.sluice.decision.Signal;
import dev.sluice.testkit.Await;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Binding, advice, deadlines and sharing. */
class TriggersTest extends SampleTypeCase {

    @Test
    void parsesValuesAsPeopleWriteThem() {
        Map<String, String> metadata = Map.of(
                "queue",
                " orders\n",
                "queueLength",
                "",
                "address",
                "http://my_host:81/a b?q={x}",
                "mode",
                "SCRAM-SHA-256",
                "partitions",
                "1, 3-5,",
                "headers",
                "a = b=c, d=",
                "timeout",
                "1m1.5s",
                "tls",
                "True");

        assertThat(bind(metadata, PASSWORD, Map.of()).plan.parameters())
                .isEqualTo(new Parameters(
                        "orders",
                        5,
                        URI.create("http://my_host:81/a%20b?q=%7Bx%7D"),
                        Mode.SCRAM_SHA256,
                        List.of(1, 3, 4, 5),
                        Map.of("a", "b=c", "d", ""),
                        Duration.ofMillis(61_500),
                        true,
                        new Login("hunter2!")));
    }

    @Test
    void takesTheFirstValueThatIsNotBlankInTheDeclaredOrder() {
        Map<String, String> metadata = with(MINIMAL, "password", "inline", "passwordFromEnv", "PW");

        assertThat(password(bind(metadata, Map.of("password", "auth"), Map.of("PW", "env"))))
                .isEqualTo("auth");
        assertThat(password(bind(metadata, Map.of("password", " \n"), Map.of("PW", "env\n"))))
                .isEqualTo("env");
        assertThat(password(bind(metadata, Map.of(), Map.of()))).isEqualTo("inline");
    }

    @Test
    void reportsEveryProblemAtOnce() {
        Inspection inspection = inspect(
                Map.of(
                        "queueLength",
                        "5.0",
                        "mode",
                        "slow",
                        "timeout",
                        "5 s",
                        "partitions",
                        "0-999999999",
                        "kerberos",
                        "yes",
                        "tls",
                        "on",
                        "address",
                        "me:pw@host"),
                true);

        assertThat(inspection.signal()).isInstanceOf(Signal.Invalid.class);
        assertThat(inspection.problems())
                .filteredOn(Problem::isError)
                .extracting(Problem::message)
                .containsExactly(
                        "queueName is required",
                        "queueLength must be a whole number, not \"5.0\"",
                        "address must be a URL that starts with http:// or https:// and names a host",
                        "mode must be one of fast, scram_sha256, not \"slow\"",
                        "partitions must have ranges that run upwards, over at most 100000 numbers, not \"0-999999999\"",
                        "timeout must be a duration such as 5s or 1m30s, or a number of milliseconds, not \"5 s\"",
                        "tls must be true or false, not \"on\"",
                        "kerberos is not supported");
    }

    @Test
    void advisesOnKeysAndInlineSecrets() {
        Inspection inspection = inspect(
                with(
                        MINIMAL,
                        "queueLenght",
                        "3",
                        "colour",
                        "red",
                        "poolSize",
                        "4",
                        "password",
                        "x",
                        "address",
                        "https://me:pw@host"),
                false);

        assertThat(inspection.signal()).isInstanceOf(Signal.Measured.class);
        assertThat(inspection.problems())
                .noneMatch(Problem::isError)
                .extracting(Problem::code, Problem::field)
                .containsExactly(
                        tuple("inline-secret", "metadata.address"),
                        tuple("inline-secret", "metadata.password"),
                        tuple("unknown-key", "metadata.colour"),
                        tuple("no-effect", "metadata.poolSize"),
                        tuple("unknown-key", "metadata.queueLenght"));
        assertThat(inspection.problems())
                .filteredOn(problem -> problem.code().equals("unknown-key"))
                .extracting(Problem::fix)
                .containsExactly(null, "did you mean queueLength?");
    }

    @Test
    void aMissingCredentialKeepsTheSignalAndABadParameterDoesNot() {
        assertThat(inspect(MINIMAL, true).problems()).isEmpty();
        assertThat(inspect(with(MINIMAL, "passwordFromEnv", "PW"), false).problems())
                .isEmpty();
        assertThat(inspect(MINIMAL, false).problems())
                .extracting(Problem::kind)
                .containsExactly(Problem.Kind.CREDENTIAL);
        assertThat(inspect(MINIMAL, false).signal()).isInstanceOf(Signal.Measured.class);

        assertFailure(read(with(MINIMAL, "passwordFromEnv", "PW"), Map.of()), Kind.CREDENTIAL)
                .contains("password is required", "variable PW");
        assertFailure(read(with(MINIMAL, "queueLength", "0"), PASSWORD), Kind.INVALID)
                .contains("queueLength must be above 0");
        assertFailure(read(MINIMAL, with(PASSWORD, "kerberos", "yes")), Kind.INVALID)
                .isEqualTo("kerberos is not supported (use SCRAM)");
        assertFailure(read(MINIMAL, with(PASSWORD, "address", "private words")), Kind.INVALID)
                .contains("address (from key address)")
                .doesNotContain("private");
    }

    @Test
    void aTargetFromAVariableTravelsWithTheReading() {
        Map<String, String> metadata = with(MINIMAL, "queueLengthFromEnv", "N");

        assertThat(((Signal.Measured) inspect(metadata, true).signal()).target())
                .isNull();
        assertThat(bind(metadata, PASSWORD, Map.of("N", "9"))
                        .open(harness.context())
                        .read())
                .isEqualTo(Reading.of(1).withTarget(new BigDecimal(9)));
        assertThat(read(metadata, PASSWORD)).isEqualTo(Reading.of(1).withTarget(new BigDecimal(5)));
    }

    @Test
    void keepsItsDeadlineWhenASourceIgnoresInterruptsAndClosesItAfterwards() {
        var release = new Semaphore(0);
        var reads = new AtomicInteger();
        var closed = new AtomicBoolean();
        Source stubborn = () -> {
            reads.incrementAndGet();
            release.acquireUninterruptibly();
            return Reading.of(1);
        };
        type.opening = () -> stubborn.closing(() -> closed.set(true));
        OpenTrigger trigger =
                bind(with(MINIMAL, "timeout", "50"), PASSWORD, Map.of()).open(harness.context());

        Await.until("a read is under way", () -> trigger.read() instanceof Reading.Failure && reads.get() > 0);
        assertFailure(trigger.read(), Kind.SOURCE).isEqualTo("timed out after 50 ms");
        trigger.close();
        assertThat(closed).isFalse();

        release.release();
        Await.until("the source is closed", closed::get);
        assertThat(reads).hasValue(1);
    }

    @Test
    void sharesAReadOnlyWhereItIsTheSame() {
        var mine = new ResourceId(ResourceId.Kind.SCALED_OBJECT, "shop", "a", "1");
        var neighbours = new ResourceId(ResourceId.Kind.SCALED_OBJECT, "shop", "b", "2");
        var strangers = new ResourceId(ResourceId.Kind.SCALED_OBJECT, "bank", "a", "3");
        BoundTrigger pods = harness.bind("kubernetes-workload", Map.of("podSelector", "a=b", "value", "1"), Map.of());
        BoundTrigger cpu = harness.bind("cpu", Map.of("value", "1", "type", "AverageValue"), Map.of());

        assertThat(bind(MINIMAL, PASSWORD, Map.of()).key(mine))
                .isEqualTo(bind(Map.of("queue", "orders ", "mode", "FAST"), PASSWORD, Map.of())
                        .key(strangers))
                .isNotEqualTo(
                        bind(MINIMAL, Map.of("password", "another"), Map.of()).key(mine));
        assertThat(pods.key(mine)).isEqualTo(pods.key(neighbours)).isNotEqualTo(pods.key(strangers));
        assertThat(cpu.key(mine)).isNotEqualTo(cpu.key(neighbours));
    }

    @ParameterizedTest
    @CsvSource({
        "prometeus, did you mean prometheus?",
        "Kafka, did you mean kafka?",
        "sqs, did you mean aws-sqs-queue?",
        "pulsar, not supported by Sluice yet"
    })
    void saysWhatIsWrongWithAType(String name, String message) {
        assertThat(((Signal.Invalid) harness.inspect(name, Map.of(), false).signal()).cause())
                .contains(message);
        assertFailure(harness.read(name, Map.of()), Kind.INVALID).contains(message);
    }
}
