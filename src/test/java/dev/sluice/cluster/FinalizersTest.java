package dev.sluice.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.TestNamespace;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class FinalizersTest {

    @Test
    void aWriteBetweenItsReadAndItsOwnIsNeitherLostNorAFailure() {
        TestNamespace namespace = ControlPlane.shared().namespace("finalizers");
        namespace.apply("""
                apiVersion: keda.sh/v1alpha1
                kind: TriggerAuthentication
                metadata: {name: app}
                spec: {podIdentity: {provider: none}}
                """);
        String path = ApiKind.AUTHENTICATION.path(namespace.name(), "app");
        Api other = new Api(namespace.client(), new Lane(1, 1), Duration.ofSeconds(30), () -> true);
        String uid = Json.text(other.get(path).path("metadata"), "uid");
        AtomicBoolean first = new AtomicBoolean(true);
        Api raced = new Api(namespace.client(), new Lane(1, 1), Duration.ofSeconds(30), () -> {
            if (first.getAndSet(false)) {
                other.setIf(path, "/metadata/uid", uid, "/metadata/finalizers", List.of("example.com/other"));
            }
            return true;
        });

        Finalizers.set(raced, path, uid, true);
        assertThat(Finalizers.of(other.get(path))).containsExactly("example.com/other", Finalizers.NAME);

        Finalizers.set(raced, path, uid, false);
        assertThat(Finalizers.of(other.get(path))).containsExactly("example.com/other");
    }
}
