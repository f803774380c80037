package dev.sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Example;
import dev.sluice.testkit.LocalPrometheus;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A count that a schedule states is exact, however close the current size is. */
public class CustomResourceOnAScheduleIT extends EndToEnd {
    @Test
    void reachesTheScheduledCountFromOneShortOfIt() {
        LocalPrometheus prometheus = LocalPrometheus.shared();
        prometheus.set("storefront_requests_in_flight", 6.352);
        // The packaged Sluice runs on the real clock, so the window is moved to include it.
        int hour = ZonedDateTime.now(ZoneId.of("America/Los_Angeles")).getHour();

        Example.named("custom-resource-on-a-schedule")
                .set("pollingInterval", 1)
                .set("serverAddress", prometheus.url())
                .set("start", "50 " + (hour + 21) % 24 + " * * *")
                .set("end", "5 " + (hour + 4) % 24 + " * * *")
                .applyTo(namespace);

        JsonNode decision = scaledObject("storefront").awaitDecision("ScaledOut");
        assertThat(decision.path("from").asInt()).isEqualTo(88);
        assertThat(decision.path("explanation").asString()).contains("workday", "89");
        scaledObject("storefront").awaitCondition("Ready", "True");
        assertThat(namespace.kubectl("get", "rollout", "storefront", "-ojsonpath={.spec.replicas}"))
                .isEqualTo("89");
    }
}
