package dev.sluice.e2e;

import static dev.sluice.testkit.Await.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.Await;
import dev.sluice.testkit.Command;
import dev.sluice.testkit.ControlPlane;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.Scratch;
import dev.sluice.testkit.SluiceProcess;
import dev.sluice.testkit.TestNamespace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A first encounter: the jar, away from the checkout, and a cluster that is not ready for it. */
@Execution(ExecutionMode.CONCURRENT)
class JarAloneIT {
    private static final String STACK_FRAME = "\tat ";

    @Test
    void saysWhatToDoWithoutAKubeconfig() {
        try (var sluice =
                SluiceProcess.with(Scratch.directory("home").resolve("absent")).launch()) {
            Await.until("Sluice to give up", () -> !sluice.server().isAlive());

            assertThat(sluice.log()).contains("KUBECONFIG").doesNotContain(STACK_FRAME);
        }
    }

    @Test
    void saysWhatToDoWithoutAClusterOrCrdsAndThenRuns() throws IOException {
        Path jar = Files.copy(SluiceProcess.JAR, Scratch.directory("download").resolve("sluice.jar"));
        try (ControlPlane plane =
                        ControlPlane.options().crds(null).withoutControllers().start();
                var gauge = new LocalGauge(3)) {
            plane.apiServer().kill();
            try (var sluice = SluiceProcess.on(plane).jar(jar).launch()) {
                eventually(() -> assertThat(sluice.log()).contains(plane.url(), "KUBECONFIG"));

                plane.apiServer().start();
                eventually(() -> assertThat(sluice.log()).contains("crds | kubectl apply"));

                String crds =
                        Command.run(SluiceProcess.JAVA, "-jar", jar, "crds").outputOrThrow();
                plane.tryKubectl(crds, "apply", "--server-side", "-f-").outputOrThrow();
                sluice.server().awaitReady();
                TestNamespace namespace = plane.namespace("first");
                namespace.deployment("worker", 0);
                new Scaled(sluice, namespace, "scaledobjects", "worker").scaling("triggers: [" + gauge.trigger() + "]");

                eventually(() -> assertThat(namespace.replicas("worker")).isEqualTo(3));
                assertThat(sluice.log()).doesNotContain(STACK_FRAME);
            }
        }
    }
}
