package dev.sluice.trigger.kubernetes;

import static dev.sluice.trigger.Harness.assertFailure;
import static dev.sluice.trigger.Harness.assertValue;
import static dev.sluice.trigger.Harness.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.control.RealCluster;
import dev.sluice.decision.MetricType;
import dev.sluice.decision.PodUsage;
import dev.sluice.decision.Reading;
import dev.sluice.decision.Reading.Failure.Kind;
import dev.sluice.decision.ResourceId;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.LocalMetricsApi;
import dev.sluice.testkit.SimulatedPod;
import dev.sluice.testkit.TestNamespace;
import dev.sluice.trigger.Covers;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.Harness;
import dev.sluice.trigger.OpenTrigger;
import dev.sluice.trigger.Problem;
import dev.sluice.trigger.StandIn;
import dev.sluice.trigger.StandIn.Reply;
import dev.sluice.trigger.TriggerContract;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.client.dsl.NonDeletingOperation;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Covers({"kubernetes-workload", "kubernetes-resource", "cpu", "memory"})
class KubernetesTriggersTest extends TriggerContract {

    private static final String WORKLOAD = "kubernetes-workload";
    private static final String RESOURCE = "kubernetes-resource";

    /** Pods and keyed data are answered from a watch, which outlives an outage, so the suite takes only usage down. The others have a test of their own below. */
    private static final class Cluster implements Fixture {
        final TestNamespace namespace = ControlPlane.shared().namespace("triggers");
        final RealCluster access = new RealCluster();
        private final String type;
        private final boolean usage;
        private int pods;

        Cluster(String type) throws IOException {
            this.type = type;
            usage = type.equals("cpu") || type.equals("memory");
            if (usage) {
                pod("only", "orders", null);
            }
        }

        @Override
        public Map<String, String> metadata() {
            return switch (type) {
                case WORKLOAD -> Map.of("podSelector", "app in (web, api)", "value", "2");
                case RESOURCE ->
                    Map.of("resourceKind", "ConfigMap", "resourceName", "load", "key", "depth", "targetValue", "2");
                default -> Map.of("value", "500m");
            };
        }

        @Override
        public void prepare(Harness harness) {
            harness.cluster(access)
                    .metricType(MetricType.AVERAGE_VALUE)
                    .owner(new ResourceId(ResourceId.Kind.SCALED_OBJECT, namespace.name(), "orders", "uid"));
        }

        @Override
        public String activationKey() {
            return usage ? null : type.equals(WORKLOAD) ? "activationValue" : "activationTargetValue";
        }

        @Override
        public void set(long amount) {
            if (usage) {
                LocalMetricsApi.shared()
                        .report(
                                namespace,
                                type.equals("cpu") ? amount + "000m" : "99",
                                type.equals("memory") ? "" + amount : "99");
            } else if (type.equals(RESOURCE)) {
                data(amount + "\n");
            } else {
                for (; pods < amount; pods++) {
                    pod("web-" + pods, "web", null);
                }
                while (pods > amount) {
                    namespace
                            .client()
                            .pods()
                            .inNamespace(namespace.name())
                            .withName("web-" + --pods)
                            .withGracePeriod(0)
                            .delete();
                }
            }
        }

        @Override
        public BigDecimal amount(Reading reading) {
            return reading instanceof Reading.Usage(List<PodUsage> all)
                    ? all.getFirst().sample().usage()
                    : Fixture.super.amount(reading);
        }

        @Override
        public Repair down() throws Exception {
            return access.wire.down();
        }

        @Override
        public boolean canFail() {
            return usage;
        }

        @Override
        public Repair hang() {
            return access.wire.hang();
        }

        void data(String text) {
            namespace
                    .client()
                    .resource(new ConfigMapBuilder()
                            .withNewMetadata()
                            .withName("load")
                            .withNamespace(namespace.name())
                            .endMetadata()
                            .addToData("depth", text)
                            .build())
                    .unlock()
                    .createOr(NonDeletingOperation::update);
        }

        void pod(String name, String app, String node) {
            namespace
                    .client()
                    .resource(new PodBuilder()
                            .withNewMetadata()
                            .withName(name)
                            .withNamespace(namespace.name())
                            .addToLabels("app", app)
                            .endMetadata()
                            .withNewSpec()
                            .withNodeName(node)
                            .addNewContainer()
                            .withName("main")
                            .withImage("none")
                            .endContainer()
                            .endSpec()
                            .build())
                    .create();
        }

        @Override
        public void close() throws IOException, InterruptedException {
            access.close();
        }
    }

    @Override
    protected Fixture fixture(String type) throws IOException {
        return new Cluster(type);
    }

    @ParameterizedTest
    @ValueSource(strings = {WORKLOAD, RESOURCE})
    void keepsItsLastValueWhileTheApiServerIsAwayAndCatchesUp(String type) throws Exception {
        try (var cluster = new Cluster(type)) {
            cluster.prepare(harness);
            cluster.set(2);
            OpenTrigger trigger = harness.open(type, cluster.metadata(), Map.of());
            Await.eventually(() -> assertValue(trigger.read(), 2));
            // A change that arrives shows that the watch is open.
            cluster.set(1);
            Await.eventually(() -> assertValue(trigger.read(), 1));

            try (var _ = cluster.hang()) {
                assertValue(trigger.read(), 1);
            }
            try (var _ = cluster.down()) {
                cluster.set(3);
                assertValue(trigger.read(), 1);
            }
            Await.eventually(() -> assertValue(trigger.read(), 3));
        }
    }

    @ParameterizedTest
    @CsvSource({WORKLOAD + ", down", WORKLOAD + ", hung", RESOURCE + ", down", RESOURCE + ", hung"})
    void failsUntilTheApiServerHasAnsweredOnce(String type, String fault) throws Exception {
        try (var cluster = new Cluster(type)) {
            cluster.prepare(harness.timeout(Duration.ofMillis(500)));
            cluster.set(2);
            OpenTrigger trigger = harness.open(type, cluster.metadata(), Map.of());

            try (var _ = fault.equals("down") ? cluster.down() : cluster.hang()) {
                assertFailure(trigger.read(), Kind.SOURCE).isNotBlank();
            }
            Await.eventually(() -> assertValue(trigger.read(), 2));
        }
    }

    @Test
    void countsUnfinishedPodsOrTheirNodesAndTellsOfChanges() throws Exception {
        try (var cluster = new Cluster(WORKLOAD)) {
            cluster.prepare(harness);
            cluster.pod("a", "web", "node-1");
            cluster.pod("b", "api", "node-1");
            cluster.pod("c", "web", "node-2");
            cluster.pod("unassigned", "web", null);
            cluster.pod("other", "db", "node-3");
            var changes = new AtomicInteger();
            try (OpenTrigger pods = harness.bind(WORKLOAD, cluster.metadata(), Map.of())
                    .open(harness.context(), changes::incrementAndGet)) {
                Await.eventually(() -> assertValue(pods.read(), 4));
                assertValue(harness.read(WORKLOAD, with(cluster.metadata(), "groupByNode", "true")), 2);

                changes.set(0);
                cluster.namespace.pods().stream()
                        .filter(pod -> pod.name().equals("a"))
                        .forEach(SimulatedPod::succeed);
                cluster.namespace.pods().stream()
                        .filter(pod -> pod.name().equals("b"))
                        .forEach(SimulatedPod::fail);
                Await.until("the trigger is told", () -> changes.get() > 0);
                Await.eventually(() -> assertValue(pods.read(), 2));
            }
        }
    }

    @Test
    void readsDocumentsAndSecretsAndNamesWhatIsMissing() throws Exception {
        try (var cluster = new Cluster(RESOURCE)) {
            cluster.prepare(harness);
            cluster.data("{\"queues\": [{\"n\": 7.9}]}");
            cluster.namespace.kubectl(
                    "create", "secret", "generic", "load", "--from-literal=depth=1500m", "--from-literal=word=private");
            Map<String, String> secret = with(cluster.metadata(), "resourceKind", "Secret");

            assertValue(
                    harness.read(RESOURCE, with(cluster.metadata(), "format", "json", "valueLocation", "queues.0.n")),
                    "7.9");
            assertValue(
                    harness.read(
                            RESOURCE,
                            with(
                                    cluster.metadata(),
                                    "format",
                                    "yaml",
                                    "valueLocation",
                                    "queues.0.n",
                                    "valueType",
                                    "int64")),
                    7);
            assertValue(harness.read(RESOURCE, with(secret, "valueType", "quantity")), "1.5");
            assertFailure(harness.read(RESOURCE, with(secret, "key", "word")), Kind.SOURCE)
                    .isEqualTo("the key word does not hold a number");
            assertFailure(harness.read(RESOURCE, with(secret, "resourceName", "gone")), Kind.SOURCE)
                    .isEqualTo("there is no Secret gone with the key depth");
        }
    }

    /** Kubernetes refuses loopback addresses in an endpoint, so these are names that the harness resolves to loopback. */
    @Test
    void metricsApiCombinesTheReadyEndpointsThatAnswer() throws Exception {
        try (var cluster = new Cluster(RESOURCE);
                StandIn pods = StandIn.http(call -> switch (call.header("Host")
                        .substring(0, call.header("Host").indexOf('.'))) {
                    case "one" -> Reply.json("{\"n\": 1}");
                    case "six" -> Reply.json("{\"n\": 6}");
                    case "unready" -> Reply.json("{\"n\": 100}");
                    default -> Reply.status(500);
                })) {
            cluster.prepare(harness);
            Map<String, String> metadata = Map.of(
                    "url",
                    "http://web." + cluster.namespace.name() + ".svc/stats?q=1",
                    "valueLocation",
                    "n",
                    "targetValue",
                    "1",
                    "aggregateFromKubeServiceEndpoints",
                    "true");
            assertFailure(harness.read("metrics-api", metadata), Kind.SOURCE).contains("no ready endpoint");

            cluster.namespace.apply("""
                    apiVersion: discovery.k8s.io/v1
                    kind: EndpointSlice
                    metadata: {name: web, labels: {kubernetes.io/service-name: web}}
                    addressType: FQDN
                    ports: [{port: %d}]
                    endpoints:
                    - addresses: [one.pods.test]
                    - addresses: [six.pods.test]
                    - addresses: [broken.pods.test]
                    - {addresses: [unready.pods.test], conditions: {ready: false}}
                    """.formatted(pods.port()));

            assertValue(harness.read("metrics-api", metadata), "3.5");
            Map.of("sum", 7, "max", 6, "min", 1)
                    .forEach((how, expected) ->
                            assertValue(harness.read("metrics-api", with(metadata, "aggregationType", how)), expected));
            assertThat(pods.lastCall().uri()).hasToString("/stats?q=1");

            pods.answer(Reply.status(503));
            assertFailure(harness.read("metrics-api", metadata), Kind.SOURCE).contains("503");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kubernetes-workload |               | value=1;podSelector=app=web,!gone,a.io/b notin (x,y) |
            kubernetes-workload |               | value=1;podSelector=app: web                         | podSelector must be a label selector
            kubernetes-resource |               | resourceKind=Pod;resourceName=a;key=b;targetValue=1  | one of ConfigMap, Secret
            cpu                 | UTILIZATION   | value=60                                             |
            cpu                 |               | value=60;type=Utilization                            |
            cpu                 |               | value=60                                             | metricType must be
            cpu                 | UTILIZATION   | value=500m                                           | whole percentage
            memory              | AVERAGE_VALUE | value=1GB                                            | quantity
            """)
    void judgesTheManifest(String type, MetricType metricType, String metadata, String problem) {
        Map<String, String> pairs = Stream.of(metadata.split(";"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        List<Problem> problems =
                harness.metricType(metricType).inspect(type, pairs, false).problems();
        assertThat(problems)
                .hasSize(problem == null ? 0 : 1)
                .allMatch(found -> found.message().contains(problem));
    }
}
