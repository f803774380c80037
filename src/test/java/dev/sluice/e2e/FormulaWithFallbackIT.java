package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Example;
import dev.sluice.testkit.LocalGauge;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** When an input of a formula fails, the size holds, goes to the fallback count and stays there. */
public class FormulaWithFallbackIT extends EndToEnd {
    private final LocalGauge backlog = gauge(4);
    private final Example example = Example.named("formula-with-fallback")
            .set("pollingInterval", 1)
            .set("url", backlog.url())
            .set("valueLocation", "value")
            .set("stabilizationWindowSeconds", 0);

    @Test
    void goesFromTwoToFiveToThreeWithNothingBetween() {
        List<Integer> sizes = sizesOf("thumbnails");
        Scaled thumbnails = scaledObject("thumbnails");
        namespace.deployment("uploader", 1);
        example.applyTo(namespace);
        thumbnails.awaitCondition("Active", "True");

        backlog.breakDown();
        JsonNode hold = thumbnails.awaitDecision("TriggerFailing");
        assertThat(hold.path("to").asInt()).isEqualTo(2);
        assertThat(hold.path("explanation").asString()).contains("backlog", "500");
        thumbnails.awaitCondition("Fallback", "True");
        backlog.awaitCycles(5);
        assertThat(thumbnails.api().at("/fallback/active").asBoolean()).isTrue();

        backlog.set(6);
        thumbnails.awaitCondition("Fallback", "False");
        backlog.awaitCycles(2);
        eventually(() -> assertThat(sizes).containsExactly(2, 5, 3));
        assertThat(thumbnails.api().at("/fallback/active").asBoolean()).isFalse();
    }

    @Test
    void reachesAFallbackCountThatIsWithinTolerance() {
        List<Integer> sizes = sizesOf("thumbnails");
        backlog.set(40);
        example.replace("replicas: 2\n", "replicas: 20\n")
                .replace("replicas: 5\n", "replicas: 21\n")
                .applyTo(namespace);
        scaledObject("thumbnails").awaitCondition("Active", "True");

        backlog.breakDown();

        eventually(() -> assertThat(sizes).containsExactly(20, 21));
    }
}
