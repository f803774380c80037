package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Example;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.LocalSqs;
import org.junit.jupiter.api.Test;

/** Parameters that come from Secrets, ConfigMaps and the container's environment. */
public class CredentialsIT extends EndToEnd {
    private final LocalGauge gauge = gauge(2);

    @Test
    void aVariableFromAConfigMapWithAPrefixIsResolved() {
        LocalSqs.Queue queue = LocalSqs.shared().queue("prefixed");
        queue.send(10);
        namespace.kubectl("create", "configmap", "app", "--from-literal=QUEUE=" + queue.url());

        Example.named("queue-to-deployment")
                .reading(queue)
                .replace("queueURL: " + queue.url(), "queueURLFromEnv: APP_QUEUE")
                .replace("orders:1.0", "orders:1.0\n          envFrom: [{prefix: APP_, configMapRef: {name: app}}]")
                .applyTo(namespace);

        eventually(() -> assertThat(namespace.replicas("orders")).isEqualTo(2));
    }

    @Test
    void aSecretThatEndsInANewlineIsUsedTrimmed() {
        storeToken("first\\n");
        scaleWithToken();

        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(2));
        assertThat(gauge.authorization()).isEqualTo("Bearer first");
    }

    @Test
    void aRotatedSecretComesIntoUseThoughNoReadFails() {
        storeToken("first");
        scaleWithToken();
        eventually(() -> assertThat(gauge.authorization()).isEqualTo("Bearer first"));

        storeToken("second");

        eventually(() -> assertThat(gauge.authorization()).isEqualTo("Bearer second"));
    }

    @Test
    void aMissingSecretIsNamedAndScalingStartsWhenItAppears() {
        scaleWithToken().awaitCondition("Ready", "False", "api-token");
        assertThat(namespace.replicas("worker")).isEqualTo(1);

        storeToken("late");

        eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(2));
    }

    @Test
    void aClusterAuthenticationReadsItsSecretFromSluicesNamespaceAndNotTheTenants() {
        String name = namespace.name();
        namespace.kubectl("create", "secret", "generic", name, "--from-literal=token=tenant");
        rig().plane()
                .kubectl(
                        "-n",
                        rig().sluice().namespace(),
                        "create",
                        "secret",
                        "generic",
                        name,
                        "--from-literal=token=shared");
        namespace.apply("""
                apiVersion: keda.sh/v1alpha1
                kind: ClusterTriggerAuthentication
                metadata: {name: %1$s}
                spec: {secretTargetRef: [{parameter: token, name: %1$s, key: token}]}
                """.formatted(name));

        scaleWith("{name: " + name + ", kind: ClusterTriggerAuthentication}");

        eventually(() -> assertThat(gauge.authorization()).isEqualTo("Bearer shared"));
    }

    private void storeToken(String token) {
        namespace.apply("""
                apiVersion: v1
                kind: Secret
                metadata: {name: api-token}
                stringData: {token: "%s"}
                """.formatted(token));
    }

    private Scaled scaleWithToken() {
        namespace.apply("""
                apiVersion: keda.sh/v1alpha1
                kind: TriggerAuthentication
                metadata: {name: api}
                spec: {secretTargetRef: [{parameter: token, name: api-token, key: token}]}
                """);
        return scaleWith("{name: api}");
    }

    private Scaled scaleWith(String authenticationRef) {
        namespace.deployment("worker", 1);
        return scaledObject("worker").scaling("""
                triggers:
                  - type: metrics-api
                    metadata: {url: '%s', valueLocation: value, targetValue: '1', authMode: bearer}
                    authenticationRef: %s
                """.formatted(gauge.url(), authenticationRef));
    }
}
