package dev.sluice.trigger;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.trigger.BoundTrigger.Origin;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RedactionTest extends SampleTypeCase {

    @Test
    void showsOriginsWithoutSecrets() {
        Map<String, String> metadata =
                with(MINIMAL, "address", "https://me:p@ss@host/x?key=abc&b=c", "headers", "Authorization=Bearer abc");

        assertThat(bind(metadata, PASSWORD, Map.of()).origins())
                .containsExactly(
                        new Origin("queueName", "metadata", "orders"), new Origin("queueLength", "default", "5"),
                        new Origin("address", "metadata", "https://***@host/x?key=***&b=***"),
                                new Origin("mode", "default", "fast"),
                        new Origin("headers", "metadata", "Authorization=***"),
                                new Origin("password", "key password", null));
        assertThat(bind(with(MINIMAL, "address", "me:private@host"), PASSWORD, Map.of())
                        .origins())
                .contains(new Origin("address", "metadata", "***@host"));
        assertThat(Triggers.showable(
                        "metrics-api", Map.of("url", "http://h/?k=v", "format", "xml", "apiKey", "k", "other", "x")))
                .containsOnlyKeys("format");
    }

    @Test
    void scrubsSecretsFromALibrarysMessage() {
        type.opening = () -> {
            throw new IllegalStateException(
                    new IOException("hunter2! and hunter2%21 and p@ss/word and tok-123456\nat amqp://a:b@h/?t=zzz"));
        };

        assertFailure(
                        read(
                                with(MINIMAL, "headers", "X-Own=tok-123456"),
                                with(PASSWORD, "address", "http://me:p%40ss%2Fword@host")),
                        Kind.SOURCE)
                .isEqualTo("*** and *** and *** and *** at amqp://***@h/?t=***");
    }
}
