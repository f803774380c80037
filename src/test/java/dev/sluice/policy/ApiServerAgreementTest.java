package dev.sluice.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.resource.ScaledJob;
import dev.sluice.resource.ScaledObject;
import dev.sluice.testkit.Command;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.TestNamespace;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

/** The CRDs and the checks in Java are held against each other on a real API server. */
class ApiServerAgreementTest {

    private static final TestNamespace NAMESPACE = ControlPlane.shared().namespace("schema");

    private static Sample identity(String fields) {
        return Sample.authentication().with("podIdentity: {" + fields + "}");
    }

    static Stream<Arguments> refused() {
        String behavior = "advanced: {horizontalPodAutoscalerConfig: {behavior: {scaleUp: {%s}}}}";
        return Stream.of(
                Arguments.of("minReplicaCount", Sample.object().with("minReplicaCount: 101")),
                Arguments.of("minReplicaCount", Sample.object().with("minReplicaCount: '1'")),
                Arguments.of(
                        "minReplicaCount", Sample.object().triggers(Sample.CPU).with("minReplicaCount: 0")),
                Arguments.of("minReplicas", Sample.object().with("minReplicas: 1")),
                Arguments.of("pollingInterval", Sample.object().with("pollingInterval: 0")),
                Arguments.of("pollingInterval", Sample.object().with("pollingInterval: 1.5")),
                Arguments.of("idleReplicaCount", Sample.object().with("minReplicaCount: 2; idleReplicaCount: 2")),
                Arguments.of("triggers", Sample.object().triggers()),
                Arguments.of("threshold", Sample.object().triggers(Sample.PROMETHEUS.replace("'10'", "10"))),
                Arguments.of("query", Sample.object().triggers(Sample.PROMETHEUS.replace("'sum(backlog)'", "on"))),
                Arguments.of(
                        "useCachedMetrics",
                        Sample.object()
                                .triggers(
                                        Sample.PROMETHEUS, Sample.CPU.replace("cpu,", "cpu, useCachedMetrics: true,"))),
                Arguments.of(
                        "fallback",
                        Sample.object()
                                .triggers(Sample.CPU)
                                .with("minReplicaCount: 1; fallback: {failureThreshold: 1, replicas: 1}")),
                Arguments.of(
                        "behavior",
                        Sample.object()
                                .with("fallback: {failureThreshold: 1, replicas: 1, behavior: scalingModifiers}")),
                Arguments.of("replicas", Sample.object().with("fallback: {failureThreshold: 1}")),
                Arguments.of("target", Sample.object().with("advanced: {scalingModifiers: {formula: load}}")),
                Arguments.of("tolerance", Sample.object().with(behavior.formatted("tolerance: 0.05"))),
                Arguments.of("selectPolicy", Sample.object().with(behavior.formatted("selectPolicy: max"))),
                Arguments.of("name", Sample.object().named("Orders")),
                Arguments.of("value", Sample.job().pod("containers: [{name: work, env: [{name: PORT, value: 80}]}]")),
                Arguments.of("template", Sample.job().with("jobTargetRef: {backoffLimit: 1}")),
                Arguments.of("identityId", identity("provider: azure-workload, identityId: ''")),
                Arguments.of(
                        "identityAuthorityHost", identity("provider: azure-workload, identityAuthorityHost: host")),
                Arguments.of("roleArn", identity("provider: aws, roleArn: role, identityOwner: workload")),
                Arguments.of("externalID", identity("provider: aws, externalID: id")),
                Arguments.of(
                        "tokenUrl", Sample.authentication().with("oauth2: {clientId: id, tokenUrl: 'ftp://host'}")));
    }

    static Stream<Sample> accepted() {
        return Stream.of(
                Sample.object()
                        .with(
                                "minReplicaCount: 0; idleReplicaCount: 0; pollingInterval: 5.0; advanced: {scalingModifiers: {}}"),
                Sample.object().with("fallback: {failureThreshold: 0, replicas: 0}"),
                Sample.object()
                        .triggers(Sample.CPU
                                .replace("{value", "{type: Utilization, value")
                                .replace("metricType: Utilization, ", ""))
                        .with("minReplicaCount: 1"),
                Sample.object().triggers(Sample.CPU),
                Sample.object().named("a".repeat(200)),
                Sample.job().with("rolloutStrategy: default; rollout: {strategy: default}"),
                Sample.authentication().with("oauth2: {clientId: id, tokenUrl: 'https://host/token'}"));
    }

    private static Command.Result dryRun(Sample sample) {
        return NAMESPACE
                .plane()
                .tryKubectl(sample.yaml(), "--namespace=" + NAMESPACE.name(), "create", "--dry-run=server", "-f-");
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("refused")
    void bothRefuse(String field, Sample sample) {
        assertThat(dryRun(sample).output()).contains(field).doesNotContain("created");
        assertThat(sample.manifest().findings(Sample.NOW))
                .filteredOn(Finding::isError)
                .singleElement()
                .satisfies(error -> assertThat(error.field()).endsWith(field));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("accepted")
    void bothAccept(Sample sample) {
        assertThat(dryRun(sample).output()).contains("created");
        assertThat(sample.manifest().findings(Sample.NOW)).noneMatch(Finding::isError);
    }

    @Test
    void fieldsOfAJobThatAreNewerThanTheModelAreKept() {
        Sample sample = Sample.job()
                .with(
                        "jobTargetRef: {future: {a: [1, 1.5]}, activeDeadlineSeconds: 9007199254740993, template: {metadata: {labels: {a: b}},"
                                + " spec: {containers: [{name: work, novel: true, resources: {limits: {cpu: 1, memory: 1Gi}}}]}}}");
        NAMESPACE.apply(sample.yaml());

        ScaledJob live = NAMESPACE
                .client()
                .resources(ScaledJob.class)
                .inNamespace(NAMESPACE.name())
                .withName("orders")
                .get();

        var json = JsonMapper.shared();
        assertThat(json.readTree(json.writeValueAsString(live.getSpec())))
                .isEqualTo(json.readTree(
                        json.writeValueAsString(sample.manifest().resource().getSpec())));
        assertThat(json.writeValueAsString(live.getSpec()))
                .contains("\"novel\":true", "9007199254740993", "[1,1.5]", "\"cpu\":1,");
    }

    @Test
    void whatOtherCrdsLetInIsReadAndThenRefusedByName() {
        ScaledObject object = NAMESPACE.client().getKubernetesSerialization().unmarshal("""
                {"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject", "metadata": {"name": "odd"}, "newer": 1,
                 "spec": {"scaleTargetRef": {"name": "x", "newer": {}}, "maxReplicaCount": 9223372036854775807,
                  "triggers": [{"type": "cpu", "metricType": "Utilization", "metadata": {"value": "5"}}], "minReplicaCount": 1,
                  "advanced": {"horizontalPodAutoscalerConfig": {"behavior": {"scaleUp": {"tolerance": 0, "selectPolicy": "any"}}}}},
                 "status": {"lastActiveTime": "2026-03-01t12:00:00z", "triggersActivity": {"s0": {"isActive": true}},
                  "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": "now"}]}}
                """, ScaledObject.class);

        assertThat(object.getStatus().triggersActivity().get("s0").isActive()).isTrue();
        assertThat(Policies.compile(object).findings())
                .map(Finding::field)
                .containsExactly("spec.maxReplicaCount", ReplicaPolicies.BEHAVIOR + ".scaleUp.selectPolicy");
    }

    @Test
    void kubectlKnowsTheShortNamesColumnsAndDescriptions() {
        NAMESPACE.apply(Sample.object().with("maxReplicaCount: 7").yaml());

        assertThat(NAMESPACE.kubectl("get", "so"))
                .containsPattern("SCALETARGETKIND +SCALETARGETNAME +MIN +MAX +READY +ACTIVE")
                .containsPattern("orders +orders +7");
        assertThat(NAMESPACE.kubectl("explain", "sj.spec.maxReplicaCount")).contains("The most unfinished Jobs");
    }
}
