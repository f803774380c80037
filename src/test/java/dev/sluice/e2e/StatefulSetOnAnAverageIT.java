package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static dev.sluice.testkit.Await.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Example;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.LocalPrometheus;
import dev.sluice.testkit.SimulatedPod;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A query that is already an average, read from a real Prometheus: two pods, 93% busy, with a target of 75. */
public class StatefulSetOnAnAverageIT extends EndToEnd {
    private static final String VALUE_TYPE = "      metricType: Value\n";

    private Example example;
    private List<Integer> sizes;

    @BeforeEach
    void publishTheLoad() {
        LocalPrometheus prometheus = LocalPrometheus.shared();
        prometheus.set("search_busy_ratio", 0.93);
        example = Example.named("statefulset-on-an-average")
                .set("pollingInterval", 1)
                .set("serverAddress", prometheus.url());
        sizes = sizesOf("apps/v1", "StatefulSet", "search");
        node(SimulatedPod::run);
    }

    @Test
    void underTheDefaultTypeItStaysSaysWhyAndAdvisesValue() {
        example.replace(VALUE_TYPE, "")
                .replace("        threshold:", "        metricName: busy\n        threshold:")
                .applyTo(namespace);
        Scaled search = scaledObject("search");

        search.awaitExplanation("93", "46.5", "75");
        search.awaitCondition("Ready", "True");
        assertThat(search.api().path("findings").toString()).contains("Value", "metricName");
        throughout(SEVERAL_POLLS, () -> assertThat(sizes).containsExactly(2));
    }

    @Test
    void asAValueItAddsOnePodAndNoMoreForAMinute() {
        example.applyTo(namespace);
        Scaled search = scaledObject("search");

        Instant grown =
                Instant.parse(search.awaitDecision("ScaledOut").path("time").asString());
        eventually(() -> assertThat(search.decisions())
                .filteredOn(decision -> decision.path("from").asInt() == 3)
                .extracting(decision -> decision.path("reason").asString())
                .contains("RateLimited"));

        assertThat(sizes).startsWith(2, 3);
        assertThat(search.decisions())
                .filteredOn(decision ->
                        Instant.parse(decision.path("time").asString()).isBefore(grown.plusSeconds(60)))
                .allMatch(decision -> decision.path("to").asInt() <= 3);
    }

    @Test
    void eachTriggerProposesByItsOwnTypeAndTheLargerWins() {
        LocalGauge backlog = gauge(1);
        example.replace("value: 1, periodSeconds: 60", "value: 10, periodSeconds: 60")
                .replace("  triggers:\n", "  triggers:\n    - " + backlog.trigger() + "\n")
                .applyTo(namespace);
        eventually(() -> assertThat(sizes).startsWith(2, 3));

        // The query alone would go on to 4, 5 and 7. Taken as a Value, this backlog would jump to the maximum.
        backlog.set(6);
        eventually(() -> assertThat(sizes).contains(6));
    }
}
