package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static dev.sluice.testkit.Await.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Accounts;
import dev.sluice.testkit.AuditLog;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Living beside KEDA, which is staged here by what it leaves in a cluster: its Lease, HPA, finalizer, status and Jobs. */
class TakeoverIT {

    private static ControlPlane plane;

    private final TestNamespace namespace = plane.namespace("takeover");
    private final LocalGauge load = new LocalGauge(6);
    private final LocalGauge backlog = new LocalGauge(1);
    private final Accounts.Account account = plane.accounts().newAdministrator();

    @BeforeAll
    static void start() {
        plane = ControlPlane.options().audit().start();
    }

    @AfterAll
    static void stop() {
        plane.close();
    }

    @AfterEach
    void closeGauges() {
        load.close();
        backlog.close();
    }

    @Test
    void observesWhileKedaRunsThenTakesOverWithNoChangeAndGivesWayAgain() {
        stageKeda();
        try (var sluice = options().start()) {
            Scaled worker = new Scaled(sluice, namespace, "scaledobjects", "worker");
            load.set(9);
            eventually(
                    () -> assertThat(worker.api().at("/decision/to").asInt(-1)).isEqualTo(9));
            assertThat(worker.api().path("observing").asString()).contains("KEDA is installed");
            assertThat(worker.api().path("current").asInt()).isEqualTo(6);
            assertThat(writes()).allMatch(request -> request.resource().equals("leases"));

            // A lower reading must not show through either: the scale-down window starts at the takeover.
            load.set(2);
            load.awaitCycles(1);
            renewKedaLease(Instant.now().minus(Duration.ofMinutes(6)));
            assertTakenOver(worker);

            renewKedaLease(Instant.now());
            eventually(() ->
                    assertThat(worker.api().path("observing").asString("")).contains("KEDA is installed"));
            load.set(9);
            backlog.set(3);
            load.awaitCycles(3);
            assertUnchanged();
        }
    }

    @Test
    void aNamespaceThatIsHandedOverIsTakenWhileKedaRunsButNotFoughtOver() {
        stageKeda();
        try (var sluice =
                options().set("sluice.keda.handed-over", namespace.name()).start()) {
            Scaled worker = new Scaled(sluice, namespace, "scaledobjects", "worker");
            assertTakenOver(worker);

            stageHpa();
            worker.awaitCondition("Ready", "False", "WATCH_NAMESPACE");
            assertThat(namespace.kubectl("get", "hpa", "-o=name")).contains("keda-hpa-worker");
        }
    }

    @Test
    void observeModeDecidesAndRecordsButWritesNothingAtAll() {
        stageKeda();
        renewKedaLease(Instant.now().minus(Duration.ofMinutes(6)));
        load.set(9);
        backlog.set(3);
        try (var sluice = options().set("sluice.mode", "observe").start()) {
            assertThat(new Scaled(sluice, namespace, "scaledobjects", "worker")
                            .awaitDecision("ScaledOut")
                            .path("to")
                            .asInt())
                    .isEqualTo(9);
            assertThat(new Scaled(sluice, namespace, "scaledjobs", "batch")
                            .awaitDecision("JobsCreated")
                            .path("to")
                            .asInt())
                    .isEqualTo(3);
            load.awaitCycles(3);
            assertThat(writes()).isEmpty();
            assertThat(sluice.get("/actuator/prometheus").body().lines())
                    .anyMatch(line -> line.matches("sluice_size_desired.*\"worker\".* 9.0"))
                    .anyMatch(line -> line.matches("keda_scaler_metrics_value.*scaledObject=\"worker\".* 9.0"))
                    .anyMatch(line -> line.matches("sluice_jobs.*state=\"pending\".* 1.0"));
        }
    }

    private SluiceProcess.Options options() {
        return SluiceProcess.watching(namespace)
                .kubeconfig(plane.kubeconfig(account.token()))
                .set("sluice.keda.namespace", namespace.name());
    }

    private void assertTakenOver(Scaled worker) {
        eventually(() -> {
            JsonNode manifest = worker.manifest();
            assertThat(namespace.kubectl("get", "hpa", "-o=name")).isEmpty();
            assertThat(manifest.at("/metadata/finalizers").valueStream().map(JsonNode::asString))
                    .containsExactly("example.com/other");
            assertThat(manifest.path("status").toString())
                    .contains("Scaling", "\"originalReplicaCount\":1")
                    .doesNotContain("hpaName", "HPAActive");
            assertThat(namespace.kubectl("get", "scaledjob,triggerauthentication", "-o=jsonpath={..finalizers}"))
                    .doesNotContain("keda");
        });
        throughout(EndToEnd.SEVERAL_POLLS, this::assertUnchanged);
    }

    private void assertUnchanged() {
        assertThat(namespace.replicas("worker")).isEqualTo(6);
        assertThat(namespace.jobs())
                .extracting(job -> job.getMetadata().getName())
                .containsExactly("batch-by-keda");
    }

    private List<AuditLog.Request> writes() {
        return plane.auditLog().requests().stream()
                .filter(request -> request.user().equals(account.name())
                        && request.isWrite()
                        && !request.resource().endsWith("reviews"))
                .toList();
    }

    private void stageKeda() {
        renewKedaLease(Instant.now());
        namespace.deployment("worker", 6);
        namespace.apply(
                """
                apiVersion: keda.sh/v1alpha1
                kind: ScaledObject
                metadata: {name: worker, finalizers: [finalizer.keda.sh, example.com/other]}
                spec: {pollingInterval: 1, scaleTargetRef: {name: worker}, triggers: [%s]}
                ---
                apiVersion: keda.sh/v1alpha1
                kind: ScaledJob
                metadata: {name: batch, finalizers: [finalizer.keda.sh]}
                spec: {pollingInterval: 1, rollout: {strategy: immediate}, jobTargetRef: %3$s, triggers: [%2$s]}
                ---
                apiVersion: keda.sh/v1alpha1
                kind: TriggerAuthentication
                metadata: {name: unused, finalizers: [finalizer.keda.sh]}
                spec: {}
                ---
                apiVersion: batch/v1
                kind: Job
                metadata: {name: batch-by-keda, labels: {scaledjob.keda.sh/name: batch}}
                spec: %3$s
                """.formatted(
                                load.trigger(),
                                backlog.trigger(),
                                "{template: {metadata: {labels: {scaledjob.keda.sh/name: batch}}, spec: {restartPolicy: Never, containers: [{name: main, image: app}]}}}"));
        namespace.kubectl("patch", "scaledobject", "worker", "--subresource=status", "--type=merge", """
                --patch=status: {hpaName: keda-hpa-worker, originalReplicaCount: 1, conditions: [
                  {type: Active, status: "True", reason: ScalerActive}, {type: HPAActive, status: "True"}]}""");
        stageHpa();
    }

    private void stageHpa() {
        namespace.apply(
                """
                apiVersion: autoscaling/v2
                kind: HorizontalPodAutoscaler
                metadata:
                  name: keda-hpa-worker
                  ownerReferences: [{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, name: worker, uid: %s}]
                spec: {maxReplicas: 100, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker}}
                """.formatted(namespace.kubectl("get", "scaledobject", "worker", "-o=jsonpath={.metadata.uid}")));
    }

    private void renewKedaLease(Instant time) {
        namespace.apply(
                """
                apiVersion: coordination.k8s.io/v1
                kind: Lease
                metadata: {name: operator.keda.sh}
                spec: {holderIdentity: keda, renewTime: '%s'}
                """.formatted(time.truncatedTo(ChronoUnit.SECONDS).toString().replace("Z", ".000000Z")));
    }
}
