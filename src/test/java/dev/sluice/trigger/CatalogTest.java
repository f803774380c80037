package dev.sluice.trigger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.net.Outbound;
import dev.sluice.net.OutboundSettings;
import dev.sluice.testkit.Command;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class CatalogTest {

    /** Reads one metrics-api trigger in a JVM of its own, and prints the platform threads that this started. */
    static final class OneTrigger {
        private OneTrigger() {}

        public static void main(String[] args) {
            Set<Thread> before = Thread.getAllStackTraces().keySet();
            Map<String, String> metadata =
                    Map.of("url", args[0], "valueLocation", "n", "targetValue", "1", "timeout", "60s");
            Triggers.types();
            Triggers.inspect("metrics-api", metadata, null, false, false);
            var context = new TriggerContext(
                    new Outbound(OutboundSettings.DEFAULTS),
                    new SharedClients(),
                    Map.of(),
                    Clock.systemUTC(),
                    null,
                    null);
            System.out.println("read "
                    + Triggers.bind("metrics-api", metadata, Credentials.NONE, null, false)
                            .open(context)
                            .read());
            Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> !before.contains(thread))
                    .forEach(thread -> System.out.println("thread " + thread.getName()));
        }
    }

    @Test
    void everyTypeIsOneOfKedasAndHasAContractTest() {
        assertThat(Catalog.KEDA).hasSize(76).containsAll(Triggers.types());
        assertThat(Fixtures.types()).containsExactlyInAnyOrderElementsOf(Triggers.types());
    }

    @Test
    void everyTypeNamesWhatAnEmptyManifestLacks() {
        for (String type : Triggers.types()) {
            assertThat(Triggers.inspect(type, Map.of(), null, false, false).problems())
                    .as(type)
                    .anyMatch(Problem::isError);
            assertThat(Triggers.bind(type, Map.of(), Credentials.NONE, null, false)
                            .failure())
                    .as(type)
                    .isNotNull();
        }
    }

    @Test
    void aTypeThatIsNotInUseLoadsNoClassAndStartsNoThread() {
        try (StandIn server = StandIn.http(_ -> StandIn.Reply.json("{\"n\": 7}"))) {
            List<String> lines = Command.run(
                            Path.of(System.getProperty("java.home"), "bin", "java"),
                            "-XX:TieredStopAtLevel=1",
                            "-Xlog:class+load:stdout:none",
                            "-cp",
                            System.getProperty("java.class.path"),
                            OneTrigger.class.getName(),
                            server.url())
                    .outputOrThrow()
                    .lines()
                    .toList();

            assertThat(lines).anyMatch(line -> line.startsWith("read Value[amount=7"));
            assertThat(lines)
                    .filteredOn(line -> line.matches("dev\\.sluice\\.trigger\\.\\w+\\.\\w+Trigger source.*"))
                    .singleElement()
                    .asString()
                    .contains("MetricsApiTrigger");
            assertThat(lines)
                    .noneMatch(Pattern.compile(
                                    "^(software\\.amazon|com\\.azure|com\\.google\\.auth|org\\.apache\\.kafka|com\\.rabbitmq|redis\\.|com\\.mongodb"
                                            + "|io\\.grpc|io\\.nats|org\\.postgresql|org\\.mariadb|org\\.bouncycastle|org\\.snakeyaml)")
                            .asPredicate());
            // These are the JVM's own, for virtual threads and their sockets.
            assertThat(lines)
                    .filteredOn(line -> line.startsWith("thread "))
                    .allMatch(line -> line.matches("thread (ForkJoinPool.*|VirtualThread.*|.*Poller.*)"));
        }
    }
}
