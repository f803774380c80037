package dev.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.policy.Sample;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.Ports;
import dev.sluice.testkit.TestNamespace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckClusterTest {

    private static Sample scaling(String name) {
        return Sample.object().named(name).with("scaleTargetRef: {name: " + name + "}");
    }

    private static Sample using(String authentication) {
        return scaling("uses-" + authentication)
                .triggers(
                        Sample.PROMETHEUS.replace("name:", "authenticationRef: {name: " + authentication + "}, name:"));
    }

    private static String hpa(String target, String metadata) {
        return """
                ---
                apiVersion: autoscaling/v2
                kind: HorizontalPodAutoscaler
                metadata: {name: %s, %s}
                spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %s}}
                """.formatted(target, metadata, target);
    }

    @Test
    void saysWhichResourcesAreReadyToMoveAndWhatStopsTheRest() {
        TestNamespace shop = ControlPlane.shared().namespace("move");
        shop.apply(Stream.of(
                        scaling("plain"),
                        scaling("contested"),
                        scaling("exempt"),
                        using("absent"),
                        using("file"),
                        scaling("plain").named("second"),
                        scaling("exotic").triggers("{type: solace-event-queue, metadata: {}}"),
                        Sample.authentication().named("file").with("filePath: keys.json"),
                        Sample.job())
                .map(Sample::yaml)
                .collect(Collectors.joining()));
        String uid = shop.kubectl("get", "so", "plain", "-o=jsonpath={.metadata.uid}");
        shop.apply(hpa(
                        "plain",
                        "ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: plain, uid: " + uid
                                + "}]")
                + hpa("contested", "")
                + hpa("exempt", "annotations: {validations.keda.sh/hpa-ownership: 'false'}"));

        Run run = Run.of("check", "--cluster", "--kubeconfig", shop.plane().kubeconfig(), "-n", shop.name());

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out().replace(shop.name() + "/", ""))
                .containsSubsequence(
                        "ready    ScaledJob orders",
                        "blocked  ScaledObject contested",
                        "HPA contested also scales",
                        "ready    ScaledObject exempt",
                        "blocked  ScaledObject exotic",
                        "solace-event-queue",
                        "ready    ScaledObject plain",
                        "blocked  ScaledObject second",
                        "ScaledObject plain already scales",
                        "HPA plain also scales",
                        "blocked  ScaledObject uses-absent",
                        "TriggerAuthentication absent does not exist",
                        "blocked  ScaledObject uses-file",
                        "TriggerAuthentication file has errors",
                        "blocked  TriggerAuthentication file",
                        "spec.filePath");
    }

    @Test
    void theOwnerOfOneNamespaceCanCheckItAndIsToldSo() {
        TestNamespace own = ControlPlane.shared().namespace("tenant");
        own.apply(Sample.object().yaml());
        var accounts = own.plane().accounts();
        var tenant = accounts.newUser();
        accounts.grant(tenant, own.name(), "list", "*", "*");
        Path kubeconfig = own.plane().kubeconfig(tenant.token());

        assertThat(Run.of("check", "--cluster", "--kubeconfig", kubeconfig, "-n", own.name())
                        .out())
                .contains("1 of 1 resource ready to move");
        assertThat(Run.of("check", "--cluster", "--kubeconfig", kubeconfig).err())
                .contains("Not allowed", "--namespace");
    }

    @Test
    void withoutAClusterItSaysWhatToDo(@TempDir Path directory) throws IOException {
        ControlPlane plane = ControlPlane.shared();
        Path empty = Files.writeString(directory.resolve("empty"), "apiVersion: v1\nkind: Config\n");
        Path down = Files.writeString(
                directory.resolve("down"),
                Files.readString(plane.kubeconfig()).replace(plane.url(), "https://127.0.0.1:" + Ports.free()));

        assertThat(Run.of("check", "--cluster", "--kubeconfig", empty).err())
                .startsWith("No cluster is configured. Set KUBECONFIG");
        assertThat(Run.of("check", "--cluster", "--kubeconfig", directory.resolve("absent"))
                        .err())
                .startsWith("The kubeconfig is missing");
        assertThat(Run.of("check", "--cluster", "--kubeconfig", plane.kubeconfig(), "--context", "other")
                        .err())
                .contains("no context named other");
        assertThat(Run.of("check", "--cluster", "--kubeconfig", plane.kubeconfig("wrong"))
                        .err())
                .contains("refused the credentials");
        Run run = Run.of("check", "--cluster", "--kubeconfig", down);
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err())
                .startsWith("Cannot read the cluster at https://127.0.0.1:")
                .hasLineCount(1);
        assertThat(run.out()).isEmpty();
    }
}
