package dev.sluice.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.cluster.LossyClient;
import dev.sluice.cluster.Manifest;
import dev.sluice.decision.Decision;
import dev.sluice.decision.Reason;
import dev.sluice.history.Recorder;
import dev.sluice.history.SharedState;
import dev.sluice.net.Outbound;
import dev.sluice.net.OutboundSettings;
import dev.sluice.resource.Condition;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.TestNamespace;
import dev.sluice.trigger.Wire;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** The controller in this process, where a test can hold a read or lose a request at the moment that matters. */
@Execution(ExecutionMode.CONCURRENT)
class CycleTest {

    private final TestNamespace namespace = ControlPlane.shared().namespace("cycle");
    private final LossyClient network = new LossyClient();
    private final LocalGauge gauge = new LocalGauge(10);
    private final Wire wire = new Wire(URI.create(gauge.url()).getPort());
    private final Outbound outbound = new Outbound(OutboundSettings.DEFAULTS.withTimeout(Duration.ofMinutes(2)));
    private final List<Decision> decisions = new CopyOnWriteArrayList<>();
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final Controller controller = new Controller(
            new Binder(new MapConfigurationPropertySource(Map.of(
                            "sluice.namespace", namespace.name(),
                            "sluice.namespaces", namespace.name(),
                            "sluice.keda.namespace", namespace.name())))
                    .bindOrCreate("sluice", Settings.class),
            network.client(),
            outbound,
            noting(Recorder.class),
            noting(SharedState.class),
            new SimpleMeterRegistry());

    CycleTest() throws IOException {}

    @AfterEach
    void close() throws Exception {
        controller.stop();
        network.close();
        outbound.close();
        wire.close();
        gauge.close();
    }

    @Test
    void aScaledJobThatIsPausedDuringAReadStartsNoJob() throws Exception {
        var answer = wire.hang();
        scaledJob();
        controller.start();
        Await.until("the read begins", () -> wire.connections() > 0);

        namespace.kubectl("annotate", "scaledjob", "app", "autoscaling.keda.sh/paused=true");
        Await.until(
                "the pause is seen",
                () -> seen().definition().resource().annotation("autoscaling.keda.sh/paused") != null);
        answer.close();

        awaitDecision(Reason.PAUSED);
        assertThat(namespace.jobs()).isEmpty();
    }

    @Test
    void aScaledObjectThatIsDeletedDuringAReadScalesNothing() throws Exception {
        var answer = wire.hang();
        scaledObject(1, "");
        controller.start();
        Await.until("the read begins", () -> wire.connections() > 0);

        namespace.kubectl("delete", "scaledobject", "app");
        Await.until(
                "the deletion is seen",
                () -> controller.services().registry().all().findAny().isEmpty());
        answer.close();

        Await.until("it is released", () -> calls.contains("released"));
        assertThat(namespace.replicas("app")).isEqualTo(1);
    }

    @Test
    void aScaleWriteWhoseAnswerWasLostCountsAgainstTheRate() {
        scaledObject(1, """
                horizontalPodAutoscalerConfig: {behavior: {scaleUp: {policies: [{type: Pods, value: 2, periodSeconds: 600}]}}}""");
        network.loseAnswers(1, "PUT", "/scale");
        controller.start();

        awaitDecision(Reason.RATE_LIMITED);

        assertThat(decisions.getFirst().reason()).isEqualTo(Reason.WRITE_FAILED);
        assertThat(namespace.replicas("app")).isEqualTo(3);
    }

    @Test
    void aRestartLeavesTheLastActiveTimeAsItWas() {
        gauge.set(0);
        scaledObject(0, "");
        namespace.kubectl("patch", "scaledobject", "app", "--subresource=status", "--type=merge", """
                --patch={"status": {"lastActiveTime": "2020-01-01T00:00:00Z"}}""");
        controller.start();

        awaitReady("True");

        assertThat(seen().lastActive()).hasToString("2020-01-01T00:00:00Z");
    }

    @Test
    void deletionRestoresTheOriginalSizeAndReleasesTheFinalizer() {
        scaledObject(2, "restoreToOriginalReplicaCount: true");
        controller.start();
        Await.until("it scales out", () -> namespace.replicas("app") > 2);

        namespace.kubectl("delete", "scaledobject", "app", "--timeout=60s");

        assertThat(namespace.replicas("app")).isEqualTo(2);
    }

    @Test
    void deletionLeavesTheSizeToASuccessor() {
        scaledObject(2, "restoreToOriginalReplicaCount: true");
        controller.start();
        Await.until("it scales out", () -> namespace.replicas("app") > 2);
        namespace.apply("""
                apiVersion: keda.sh/v1alpha1
                kind: ScaledObject
                metadata: {name: successor, annotations: {autoscaling.keda.sh/paused: "true"}}
                spec: {scaleTargetRef: {name: app}, triggers: [%s]}
                """.formatted(gauge.trigger()));
        awaitDecision(Reason.CONFLICT);

        namespace.kubectl("delete", "scaledobject", "app", "--timeout=60s");

        assertThat(namespace.replicas("app")).isGreaterThan(2);
    }

    @Test
    void aNewTargetIsRestoredToItsOwnOriginalSize() {
        scaledObject(0, "restoreToOriginalReplicaCount: true");
        namespace.deployment("next", 3);
        controller.start();
        Await.until("it wakes", () -> namespace.replicas("app") > 0);
        apply("ScaledObject", "scaleTargetRef: {name: next}, advanced: {restoreToOriginalReplicaCount: true}");
        Await.until("the new target scales out", () -> namespace.replicas("next") > 3);

        namespace.kubectl("delete", "scaledobject", "app", "--timeout=60s");

        assertThat(namespace.replicas("next")).isEqualTo(3);
    }

    @Test
    void anInvalidResourceGetsItsStatusThoughTheFirstWriteIsLost() {
        scaledJob();
        namespace.kubectl("annotate", "scaledjob", "app", "sluice.dev/withdraw-after=soon");
        network.loseRequests(1, "PATCH", "/status");
        controller.start();

        assertThat(awaitReady("False").message()).contains("withdraw-after");
    }

    @Test
    void aRequestThatKeepsFailingIsReportedAndScalingResumesAfterIt() {
        scaledJob();
        network.loseRequests(Integer.MAX_VALUE, "GET", "/jobs");
        controller.start();

        assertThat(awaitReady("False").message()).contains("keeps failing", "connection reset");
        assertThat(namespace.jobs()).isEmpty();

        network.loseRequests(0, "GET", "/jobs");
        awaitReady("True");
        assertThat(namespace.jobs()).hasSize(2);
    }

    @Test
    void theCauseOfAStuckJobHidesEnvValues() {
        // The refusal of the pod quotes the missing class's name, as an admission rule might quote the value itself.
        apply("ScaledJob", """
                maxReplicaCount: 1, jobTargetRef: {template: {spec: {priorityClassName: sesame,
                  containers: [{name: a, image: a, env: [{name: KEY, value: sesame}]}]}}}""");
        controller.start();
        awaitReady("True");

        Await.eventually(() -> assertThat(controller.fleet().jobs(seen().id()))
                .singleElement()
                .satisfies(job -> assertThat(job.detail()).contains("***").doesNotContain("sesame")));
    }

    private void scaledObject(int replicas, String advanced) {
        namespace.deployment("app", replicas);
        apply("ScaledObject", "scaleTargetRef: {name: app}, advanced: {" + advanced + "}");
    }

    private void scaledJob() {
        apply("ScaledJob", "maxReplicaCount: 2, jobTargetRef: {template: {spec: {containers: [{name: a, image: a}]}}}");
    }

    private void apply(String kind, String spec) {
        namespace.apply("""
                apiVersion: keda.sh/v1alpha1
                kind: %s
                metadata: {name: app}
                spec: {pollingInterval: 1, triggers: [%s], %s}
                """.formatted(
                kind, gauge.trigger().replace(gauge.url(), "http://127.0.0.1:" + wire.port() + "/gauge"), spec));
    }

    private Manifest seen() {
        return controller.services().registry().all().findAny().orElseThrow().manifest();
    }

    private Condition awaitReady(String status) {
        Await.until("the caches fill", controller::ready);
        Await.eventually(() -> assertThat(seen().condition(Conditions.READY).map(Condition::status))
                .contains(status));
        return seen().condition(Conditions.READY).orElseThrow();
    }

    private void awaitDecision(Reason reason) {
        Await.eventually(
                () -> assertThat(decisions).extracting(Decision::reason).contains(reason));
    }

    /** Notes what history is told, and answers that there is no shared database. */
    private <T> T noting(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (_, method, arguments) -> {
                    calls.add(method.getName());
                    if (method.getName().equals("evaluated")) {
                        decisions.add((Decision) arguments[2]);
                    }
                    return method.getReturnType() == boolean.class ? false : null;
                }));
    }
}
