package dev.sluice.trigger.broker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.e2e.Rig;
import dev.sluice.testkit.Await;
import dev.sluice.testkit.TestNamespace;
import dev.sluice.trigger.Fixture;
import dev.sluice.trigger.Fixtures;
import dev.sluice.trigger.Harness;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** The client libraries find classes by name, which only the packaged jar puts to the test. */
class BrokersIT {
    @ParameterizedTest
    @CsvSource({
        "postgresql, targetQueryValue", "mysql, queryValue", "mongodb, queryValue", "redis, listLength",
        "kafka, lagThreshold", "rabbitmq, value", "nats-jetstream, lagThreshold", "external-push, unused"
    })
    void aBacklogWakesADeployment(String type, String targetKey) throws Exception {
        TestNamespace namespace = Rig.shared().plane().namespace(type);
        try (Fixture source = Fixtures.open(type)) {
            source.set(7);
            namespace.deployment("workers", 0);
            List<Map<String, String>> parameters = source.auth().keySet().stream()
                    .map(key -> Map.of("parameter", key, "name", "login", "key", key))
                    .toList();

            namespace.apply("""
                    apiVersion: v1
                    kind: Secret
                    metadata: {name: login}
                    stringData: %s
                    ---
                    apiVersion: keda.sh/v1alpha1
                    kind: TriggerAuthentication
                    metadata: {name: login}
                    spec: {secretTargetRef: %s}
                    ---
                    apiVersion: keda.sh/v1alpha1
                    kind: ScaledObject
                    metadata: {name: workers}
                    spec:
                      pollingInterval: 1
                      scaleTargetRef: {name: workers}
                      triggers: [{type: %s, metadata: %s, authenticationRef: {name: login}}]
                    """.formatted(
                            json(source.auth()),
                            json(parameters),
                            type,
                            json(Harness.with(source.metadata(), targetKey, "2", "allowIdleConsumers", "true"))));

            Await.eventually(() -> assertThat(namespace.replicas("workers"))
                    .as(() -> namespace.kubectl("describe", "so", "workers"))
                    .isEqualTo(4));
            namespace.kubectl("delete", "so", "workers");
        }
    }

    private static String json(Object value) {
        return JsonMapper.shared().writeValueAsString(value);
    }
}
