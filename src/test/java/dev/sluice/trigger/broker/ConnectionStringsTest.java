package dev.sluice.trigger.broker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading;
import dev.sluice.trigger.Harness;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Only binds, so nothing is ever connected to. */
class ConnectionStringsTest {
    private static final String PUNCTUATION = "@:/?#&=%'\\ ,;()[]\0\n+";
    private static final Map<String, String> METADATA = Map.of(
            "query",
            "{}",
            "targetQueryValue",
            "1",
            "queryValue",
            "1",
            "dbName",
            "db",
            "collection",
            "c",
            "queueName",
            "q");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgresql | connection       | postgresql://app:73519@a.test:5432,[::1]:5433/db?sslmode=require
            postgresql | connection       | host=a.test user=app password=73519 dbname='d b'
            mysql      | connectionString | app:73519@tcp(a.test:3306)/db?tls=true
            mysql      | connectionString | mysql://app:73519@a.test:3306/db
            mongodb    | connectionString | mongodb://app:73519@a.test:1,b.test:2/db?replicaSet=rs
            rabbitmq   | host             | amqps://app:73519@a.test:5671/vhost?heartbeat=5
            """)
    void aMistypedStringIsTakenOrRefusedWithoutRepeatingItsPassword(String type, String parameter, String valid) {
        var random = new Random(7);
        int refused = 0;
        try (var harness = new Harness()) {
            assertThat(harness.bind(type, METADATA, Map.of(parameter, valid)).failure())
                    .isNull();
            for (int round = 0; round < 1000; round++) {
                var text = new StringBuilder(valid);
                for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                    int at = random.nextInt(text.length());
                    text.replace(
                            at,
                            at + random.nextInt(2),
                            random.nextBoolean() ? "" : "" + PUNCTUATION.charAt(random.nextInt(PUNCTUATION.length())));
                }
                Reading.Failure failure = harness.bind(type, METADATA, Map.of(parameter, text.toString()))
                        .failure();
                if (failure != null) {
                    refused++;
                    assertThat(failure.cause())
                            .as(text.toString())
                            .startsWith(parameter + ": ")
                            .doesNotContain("735", "519");
                }
            }
            assertThat(refused).isPositive();
            for (String repeated :
                    PUNCTUATION.chars().mapToObj(Character::toString).toList()) {
                String huge = ("x" + repeated).repeat(50_000);
                assertThat(harness.bind(type, METADATA, Map.of(parameter, huge + valid + huge + "?="))
                                .failure())
                        .isNotNull();
            }
        }
    }
}
