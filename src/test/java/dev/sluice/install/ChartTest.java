package dev.sluice.install;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Chart;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.Http;
import dev.sluice.testkit.Programs;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.Server;
import dev.sluice.testkit.TestNamespace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChartTest {

    /** No Sluice runs in these tests, so its queue is never read. */
    private static final String EXAMPLE = "k8s/examples/queue-to-deployment.yaml";

    @Test
    void thePlainManifestsAreTheChartsDefaults() throws IOException {
        Path file = Path.of("k8s/install.yaml");
        String rendered = "# Generated from k8s/chart. Rewrite it with: mvn test -Dtest=ChartTest -Drewrite=true\n"
                + Chart.template("crds.install=false").outputOrThrow();
        if (Boolean.getBoolean("rewrite")) {
            Files.writeString(file, rendered);
        }
        assertThat(Files.readString(file))
                .withFailMessage("%s is stale. Its first line says how to rewrite it.", file)
                .isEqualTo(rendered);
    }

    @Test
    void kustomizeInstallsAPodThatTheRestrictedLevelAdmits() {
        ControlPlane plane = ControlPlane.shared();
        plane.kubectl("apply", "-k", "k8s");
        assertThat(plane.kubectl("get", "namespace", "sluice", "--show-labels")).contains("enforce=restricted");
        eventually(() -> assertThat(
                        plane.client().pods().inNamespace("sluice").list().getItems())
                .hasSize(1));
    }

    @Test
    void besideCrdsThatOthersInstalledNamespacesLimitItsRightsAndUninstallingKeepsHistory() {
        ControlPlane plane = ControlPlane.shared();
        TestNamespace home = plane.namespace("home");
        TestNamespace watched = plane.namespace("watched");
        Chart.install(
                home,
                "namespaces={" + watched.name() + "}",
                "ingress.enabled=true",
                "ingress.host=sluice.example.com",
                "networkPolicy.enabled=true");
        watched.kubectl("apply", "-f", EXAMPLE);

        assertThat(may(home, watched.name(), "update", "deployments", "--subresource=scale"))
                .isTrue();
        assertThat(may(home, watched.name(), "update", "deployments")).isFalse();
        assertThat(may(home, watched.name(), "create", "serviceaccounts", "--subresource=token"))
                .isFalse();
        assertThat(may(home, "default", "get", "secrets")).isFalse();

        Chart.uninstall(home);
        assertThat(watched.kubectl("get", "scaledobjects", "-o=name")).contains("orders");
        assertThat(home.kubectl("get", "pvc", "sluice", "-o=jsonpath={.metadata.deletionTimestamp}"))
                .isEmpty();
    }

    @Test
    void crdsThatTheChartInstalledOutliveIt() {
        try (ControlPlane plane = ControlPlane.options().start()) {
            plane.kubectl("delete", "-f", "k8s/crds");
            TestNamespace home = plane.namespace("home");
            Chart.install(home);
            plane.kubectl("wait", "--for=condition=Established", "-f", "k8s/crds");
            home.kubectl("apply", "-f", EXAMPLE);

            Chart.uninstall(home);
            assertThat(plane.kubectl("get", "crds", "-o=jsonpath={.items[*].metadata.deletionTimestamp}"))
                    .isEmpty();
            assertThat(home.kubectl("get", "scaledobjects", "-o=name")).contains("orders");
        }
    }

    @Test
    void observeModeGetsNoRightToWrite() {
        assertThat(Chart.template("mode=observe", "crds.install=false")
                        .outputOrThrow()
                        .lines()
                        .filter(line -> line.contains("verbs:") && !line.contains("reviews]")))
                .isNotEmpty()
                .noneMatch(line -> line.matches(".*verbs:.*(create|update|patch|delete).*"));
    }

    @Test
    void mistakenValuesAreRefusedByName() {
        assertThat(Chart.template("replicas=2").output()).contains("needs postgresql.url");
        assertThat(Chart.template("shard.labelSelector=team").output()).contains("needs shard.name");
        assertThat(Chart.template("mode=watch").output()).contains("mode", "observe");
        assertThat(Chart.template("replicaCount=2").output()).contains("replicaCount");
    }

    @Test
    void prometheusAcceptsTheAlertRules() {
        Path config = Scratch.file(
                "prometheus.yml",
                "rule_files: [" + Path.of("k8s/chart/alerts.yaml").toAbsolutePath() + "]");
        try (Server prometheus = Server.of(Programs.conda("prometheus", "prometheus=2.34.0"))) {
            String address = "127.0.0.1:" + prometheus.port();
            prometheus
                    .args(
                            "--config.file=" + config,
                            "--web.listen-address=" + address,
                            "--storage.tsdb.path=" + prometheus.directory().resolve("data"))
                    .readyWhen(() -> Http.get("http://" + address + "/-/ready").statusCode() == 200)
                    .start();
            assertThat(Http.get("http://" + address + "/api/v1/rules").body())
                    .contains("SluiceAtMax", "SluiceHistoryLost");
        }
        assertThat(Chart.template("prometheusRule.enabled=true", "serviceMonitor.enabled=true")
                        .outputOrThrow())
                .contains("kind: ServiceMonitor", "alert: SluiceAtMax");
    }

    private static boolean may(TestNamespace home, String namespace, String... request) {
        var arguments = new ArrayList<>(List.of(
                "auth", "can-i", "--namespace=" + namespace, "--as=system:serviceaccount:" + home.name() + ":sluice"));
        arguments.addAll(List.of(request));
        return home.plane().tryKubectl("", arguments.toArray(String[]::new)).exitCode() == 0;
    }
}
