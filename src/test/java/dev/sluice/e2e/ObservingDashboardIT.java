package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.Ports;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import java.net.http.HttpRequest.BodyPublishers;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** One Sluice with three settings that change what it serves: observe mode, a management port, and no database. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ObservingDashboardIT {
    private final TestNamespace namespace = ControlPlane.shared().namespace("observed");
    private final LocalGauge backlog = new LocalGauge(4);
    private SluiceProcess sluice;
    private Scaled worker;

    @BeforeAll
    void start() {
        sluice = SluiceProcess.watching(namespace)
                .set("sluice.mode", "observe")
                .set("management.server.port", Ports.free())
                .set("spring.datasource.url", "jdbc:postgresql://127.0.0.1:" + Ports.free() + "/absent")
                .start();
        namespace.deployment("worker", 2);
        worker = new Scaled(sluice, namespace, "scaledobjects", "worker")
                .scaling("triggers: [" + backlog.trigger() + "]");
        eventually(() -> assertThat(worker.api().path("desired").asInt(0)).isEqualTo(4));
    }

    @AfterAll
    void stop() {
        sluice.close();
        backlog.close();
    }

    @Test
    void sluicesSizeIsShownBesideTheClustersWithTheReason() {
        assertThat(text("/?state=differs"))
                .contains("Observing 1 resource", "worker", "2 of 100 Sluice: 4", "Not carried out", "4 are needed");
        assertThat(text(worker.path())).contains("In the cluster 2", "Sluice would choose 4", "Would go from 2 to 4");
    }

    @Test
    void actionsAreRefusedBecauseKedaWouldObeyThem() {
        String admin = namespace.plane().accounts().admin().token();
        var answer = Http.send(
                sluice.request("/api/v1" + worker.path() + "/pause", admin).POST(BodyPublishers.noBody()));

        assertThat(answer.statusCode()).isEqualTo(409);
        assertThat(worker.manifest().at("/metadata/annotations").propertyNames())
                .noneMatch(name -> name.contains("paused"));
        assertThat(sluice.get(worker.path()).body()).doesNotContain("data-action");
    }

    @Test
    void withoutItsDatabaseItShowsLiveStateAndSaysWhatIsMissing() {
        eventually(() -> assertThat(text(worker.path()))
                .contains("History is not being recorded", "History cannot be read", "Why 4 replicas?"));
        for (String path : new String[] {"/decisions", "/decisions.csv", "/recording"}) {
            var answer = sluice.get("/api/v1" + worker.path() + path);
            assertThat(answer.statusCode()).as(path).isEqualTo(503);
            assertThat(answer.body()).contains("History is unavailable");
        }
    }

    @Test
    void metricsAreOpenOnTheManagementPortAndNothingElseIsThere() {
        String management = sluice.managementUrl();

        assertThat(Http.get(management + "/actuator/prometheus").body()).contains(namespace.name());
        assertThat(Http.get(management + "/api/v1/resources").statusCode()).isEqualTo(404);
        assertThat(Http.get(sluice.url() + "/actuator/prometheus").statusCode()).isEqualTo(401);
    }

    private String text(String path) {
        return sluice.get(path).body().replaceAll("<[^>]*>", " ").replaceAll("\\s+", " ");
    }
}
