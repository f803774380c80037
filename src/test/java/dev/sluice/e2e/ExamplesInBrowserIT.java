package dev.sluice.e2e;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.sluice.testkit.Await.until;

import dev.sluice.testkit.Example;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.LocalPrometheus;
import dev.sluice.testkit.LocalServiceBus;
import dev.sluice.testkit.LocalSqs;
import dev.sluice.testkit.SimulatedPod;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** Each of the problems that Sluice was made for, followed from the overview to its explanation. */
class ExamplesInBrowserIT extends BrowserCase {

    @Test
    void aFailedJobIsShownAsFailedAndHoldsNoMessageBack() {
        LocalSqs.Queue queue = LocalSqs.shared().queue("transcode");
        queue.send(1);
        Example.named("jobs-that-retry")
                .reading(queue)
                .set("pollingInterval", 1)
                .set("backoffLimit", 0)
                .applyTo(namespace);
        signIn(userWho("get,list"), "/");
        until("the first pod", () -> !namespace.pods().isEmpty());
        namespace.pods().getFirst().fail();

        assertThat(row("transcode")).containsText("1 failed");
        assertThat(row("transcode")).containsText("1 pending");
        link("transcode").click();

        awaitText("#why", "Why 1 Job?", "1 pending", "1 Job has yet to take a message");
        awaitText("#jobs", "Pending", "Failed", "BackoffLimitExceeded");
    }

    @Test
    void jobsThatNeverStartShowTheirCauseAndThenWhyTheyWereWithdrawn() {
        LocalServiceBus bus = closedAfterwards(LocalServiceBus.start());
        bus.setQueue("invoices", 3);
        Example.named("jobs-that-never-start")
                .reading(bus)
                .set("pollingInterval", 1)
                .set("sluice.dev/withdraw-after", "1s")
                .applyTo(namespace);
        signIn(userWho("get,list"), "/");
        until("three pods", () -> namespace.pods().size() == 3);
        List<SimulatedPod> pods = namespace.pods();
        pods.getFirst().run();
        pods.subList(1, 3).forEach(pod -> pod.stick("ProviderFailed", "The container group quota is exhausted"));

        page.locator("#total-stuck").click();
        assertThat(row("invoices")).containsText("2 stuck");
        assertThat(row("invoices")).containsText("1 running");
        link("invoices").click();
        awaitText("#jobs", "Stuck", "ProviderFailed", "The container group quota is exhausted");
        awaitText("#figures .warn", "Stuck", "2");
        awaitText("#charts", "Running", "Pending", "Retrying", "Stuck", "Triggers ask for");
        Assertions.assertThat(sizeLegendWithoutColour()).hasSize(5).doesNotHaveDuplicates();

        bus.setQueue("invoices", 0);
        awaitText("#timeline", "Jobs withdrawn");
        assertThat(page.locator("#current")).hasText("1");
    }

    @Test
    void anAveragedQueryShowsItsShareForEachReplicaAndTheAdvice() {
        LocalPrometheus prometheus = LocalPrometheus.shared();
        prometheus.set("search_busy_ratio", 0.93);
        node(SimulatedPod::run);
        Example.named("statefulset-on-an-average")
                .set("pollingInterval", 1)
                .set("serverAddress", prometheus.url())
                .replace("      metricType: Value\n", "")
                .applyTo(namespace);
        signIn(userWho("get,list"), "/");

        assertThat(row("search")).containsText("StatefulSet/search");
        link("search").click();

        awaitText("#why", "Why 2 replicas?", "93 over 2 replicas is 46.5 each, target 75");
        awaitText("#advice", "metricType", "Value");
        awaitText("#charts", "Replicas", "93");
    }

    @Test
    void aScheduledCountWinsExactlyAndItsNextEdgeIsShown() {
        LocalPrometheus prometheus = LocalPrometheus.shared();
        prometheus.set("storefront_requests_in_flight", 6.352);
        int hour = ZonedDateTime.now(ZoneId.of("America/Los_Angeles")).getHour();
        Example.named("custom-resource-on-a-schedule")
                .set("pollingInterval", 1)
                .set("serverAddress", prometheus.url())
                .set("start", "50 " + (hour + 21) % 24 + " * * *")
                .set("end", "5 " + (hour + 4) % 24 + " * * *")
                .applyTo(namespace);
        signIn(userWho("get,list"), "/?state=at-max");

        assertThat(row("storefront")).containsText("89 of 89");
        link("storefront").click();

        awaitText("#why .winner", "workday", "89", "Wins");
        awaitText("#schedule", "workday closes in");
        awaitText("#timeline", "88 → 89");
    }

    @Test
    void aFormulaInFallbackNamesTheInputThatFailed() {
        LocalGauge backlog = gauge(4);
        backlog.breakDown();
        Example.named("formula-with-fallback")
                .set("pollingInterval", 1)
                .set("url", backlog.url())
                .set("valueLocation", "value")
                .applyTo(namespace);
        signIn(userWho("get,list"), "/");

        page.locator("#total-fallback").click();
        assertThat(row("thumbnails")).containsText("In fallback");
        link("thumbnails").click();

        awaitText("#why", "Why 5 replicas?", "backlog", "500", "fallback");
        awaitText("#triggers", "Last error", "fallback above 3");
        awaitText("#timeline", "Trigger failing", "2 → 5");
    }

    /** The opacity of each pixel of each sample, which leaves its pattern and nothing of its hue. */
    private List<?> sizeLegendWithoutColour() {
        return (List<?>) page.locator(".plot:first-child .u-marker canvas").evaluateAll("""
                samples => samples.map(sample => sample.getContext("2d")
                    .getImageData(0, 0, sample.width, sample.height).data.filter((_, i) => i % 4 === 3).join())
                """);
    }
}
