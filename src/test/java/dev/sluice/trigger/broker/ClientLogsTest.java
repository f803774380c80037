package dev.sluice.trigger.broker;

import static dev.sluice.trigger.Harness.assertFailure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.testkit.Command;
import dev.sluice.testkit.Scratch;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.OpenTrigger;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClientLogsTest {
    private static final List<String> TYPES =
            List.of("postgresql", "mysql", "mongodb", "redis", "kafka", "rabbitmq", "nats-jetstream", "external-push");

    /** In a JVM of its own with a small heap, where the log holds nothing else and an allocation by a bogus length is fatal. */
    @Test
    void aServerThatSpeaksAnotherProtocolFailsEachReadWithNothingLoggedOrQuoted() {
        Path logAtInfo = Scratch.file("logback.xml", """
                <configuration>
                  <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                    <encoder><pattern>%logger %msg%n</pattern></encoder>
                  </appender>
                  <root level="INFO"><appender-ref ref="out"/></root>
                </configuration>
                """);

        String output = Command.run(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "-Xmx128m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "--enable-native-access=ALL-UNNAMED",
                        "--sun-misc-unsafe-memory-access=allow",
                        "-Dlogback.configurationFile=" + logAtInfo,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Reads.class.getName())
                .outputOrThrow();

        assertThat(output.lines()).containsExactlyElementsOf(TYPES);
    }

    static final class Reads {
        private Reads() {}

        public static void main(String[] args) throws IOException {
            try (var server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
                    var harness = new Harness().timeout(Duration.ofMillis(500))) {
                Thread.startVirtualThread(() -> answer(server));
                String address = "127.0.0.1:" + server.getLocalPort();
                for (String type : TYPES) {
                    try (OpenTrigger trigger = open(harness, type, address)) {
                        for (int read = 0; read < 2; read++) {
                            assertFailure(trigger.read(), Reading.Failure.Kind.SOURCE)
                                    .doesNotContain("private");
                        }
                    }
                    System.out.println(type);
                }
            }
        }

        private static OpenTrigger open(Harness harness, String type, String address) {
            Map<String, String> metadata = Harness.with(
                    Map.of(
                            "timeout",
                            "1s",
                            "query",
                            "{}",
                            "queryValue",
                            "1",
                            "targetQueryValue",
                            "1",
                            "dbName",
                            "d",
                            "collection",
                            "c"),
                    "address",
                    address,
                    "listName",
                    "l",
                    "bootstrapServers",
                    address,
                    "consumerGroup",
                    "g",
                    "queueName",
                    "q",
                    "natsServerMonitoringEndpoint",
                    address,
                    "account",
                    "a",
                    "stream",
                    "s",
                    "consumer",
                    "c",
                    "scalerAddress",
                    address);
            Map<String, String> auth = switch (type) {
                case "postgresql" -> Map.of("connection", "postgres://u:p@" + address + "/d?sslmode=disable");
                case "mysql", "mongodb" -> Map.of("connectionString", type + "://u:p@" + address + "/d");
                case "rabbitmq" -> Map.of("host", "amqp://" + address);
                default -> Map.of();
            };
            return harness.open(type, metadata, auth);
        }

        private static void answer(ServerSocket server) {
            while (!server.isClosed()) {
                try {
                    var client = server.accept();
                    Thread.startVirtualThread(() -> {
                        try (client) {
                            client.getOutputStream()
                                    .write("ERROR private words\r\n\r\n"
                                            .repeat(4)
                                            .getBytes(StandardCharsets.UTF_8));
                            client.shutdownOutput();
                            var _ = client.getInputStream().readAllBytes();
                        } catch (IOException _) {
                            // The client has hung up.
                        }
                    });
                } catch (IOException _) {
                    // The reads are over.
                }
            }
        }
    }
}
