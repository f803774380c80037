package dev.sluice.decision.oracle;

import dev.sluice.decision.MetricType;
import dev.sluice.decision.ScalingRules;
import dev.sluice.testkit.TestNamespace;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.autoscaling.v2.HorizontalPodAutoscaler;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.Collectors;

/** Puts a scenario into a cluster that runs no controller but the HPA, so that pods and statuses stay as they are set. */
record Staging(TestNamespace namespace, Instant now) {

    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    void workload(Scenario scenario) {
        String name = scenario.name();
        create(Deployment.class, """
                {apiVersion: apps/v1, kind: Deployment, metadata: {name: %1$s}, spec: {replicas: %2$d, selector: {matchLabels: {app: %1$s}},
                  template: {metadata: {labels: {app: %1$s}}, spec: {containers: [{name: app, image: app}]}}}}
                """.formatted(name, scenario.size()));
        namespace
                .client()
                .apps()
                .deployments()
                .inNamespace(namespace.name())
                .withName(name)
                .subresource("status")
                .patch(MERGE, "{\"status\": {\"replicas\": " + scenario.pods().size() + "}}");
        if (scenario.onCpu() || scenario.type() == MetricType.VALUE) {
            for (int i = 0; i < scenario.pods().size(); i++) {
                pod(name, name + "-" + i, scenario.pods().get(i));
            }
        }
    }

    private void pod(String app, String name, Scenario.Pod pod) {
        create(Pod.class, """
                {apiVersion: v1, kind: Pod, metadata: {name: %s, labels: {app: %s}, annotations: {usage: "%s"}},
                  spec: {containers: [{name: app, image: app, resources: {requests: {cpu: %dm}}}]}}
                """.formatted(name, app, pod.sampled() ? pod.usage() + "m" : "", pod.request()));
        if (pod.state() != Scenario.State.PENDING) {
            namespace
                    .client()
                    .pods()
                    .inNamespace(namespace.name())
                    .withName(name)
                    .subresource("status")
                    .patch(MERGE, """
                    {"status": {"phase": "Running", "startTime": "%s", "conditions": [{"type": "Ready", "status": "%s", "lastTransitionTime": "%s"}]}}
                    """.formatted(
                                    pod.started(now), pod.ready() ? "True" : "False", pod.readyChanged(now)));
        }
    }

    void autoscaler(Scenario scenario) {
        String figure = scenario.target().toPlainString();
        String target = switch (scenario.type()) {
            case VALUE -> "{type: Value, value: '" + figure + "'}";
            case AVERAGE_VALUE -> "{type: AverageValue, averageValue: '" + figure + "'}";
            case UTILIZATION -> "{type: Utilization, averageUtilization: " + figure + "}";
        };
        String metric = scenario.onCpu()
                ? "{type: Resource, resource: {name: cpu, target: " + target + "}}"
                : "{type: External, external: {metric: {name: " + scenario.name() + "}, target: " + target + "}}";
        create(HorizontalPodAutoscaler.class, """
                {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: %1$s},
                  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %1$s}, minReplicas: %2$d, maxReplicas: %3$d,
                    metrics: [%4$s], behavior: {scaleUp: %5$s, scaleDown: %6$s}}}
                """.formatted(
                scenario.name(), scenario.min(), scenario.max(), metric, rules(scenario.up()), rules(scenario.down())));
    }

    private static String rules(ScalingRules rules) {
        String policies = rules.rates().stream()
                .map(rate -> "{type: " + title(rate.unit()) + ", value: " + rate.value() + ", periodSeconds: "
                        + rate.period().toSeconds() + "}")
                .collect(Collectors.joining(", "));
        return "{stabilizationWindowSeconds: " + rules.window().toSeconds() + ", selectPolicy: " + title(rules.select())
                + ", policies: [" + policies + "]}";
    }

    private static String title(Enum<?> constant) {
        return constant.name().charAt(0) + constant.name().substring(1).toLowerCase(Locale.ROOT);
    }

    private <T extends HasMetadata> void create(Class<T> kind, String yaml) {
        T resource = namespace.client().getKubernetesSerialization().unmarshal("---\n" + yaml, kind);
        namespace.client().resource(resource).inNamespace(namespace.name()).create();
    }
}
