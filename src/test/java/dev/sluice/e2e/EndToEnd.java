package dev.sluice.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.testkit.AuditLog;
import dev.sluice.testkit.LocalGauge;
import dev.sluice.testkit.SimulatedNode;
import dev.sluice.testkit.TestNamespace;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * A case that uses the packaged Sluice from outside, in a namespace of its own and beside the other cases. To run a
 * class of cases on other CRDs or under another account, extend it and override {@link #rig}.
 */
@Execution(ExecutionMode.CONCURRENT)
public abstract class EndToEnd {
    /** Long enough for several reads at the one-second polling that the cases use. */
    static final Duration SEVERAL_POLLS = Duration.ofSeconds(4);

    /** Marks a case that needs Sluice's own schema, because KEDA's accepts or refuses something else. */
    static final String OWN_CRDS = "own-crds";

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    TestNamespace namespace;

    protected Rig rig() {
        return Rig.shared();
    }

    @BeforeEach
    void createNamespace(TestInfo test) {
        namespace = rig().plane().namespace(test.getTestMethod().orElseThrow().getName());
    }

    @AfterEach
    void cleanUp() throws Exception {
        // Or Sluice would go on polling for every case that has ended.
        for (String kind : List.of("ScaledObject", "ScaledJob")) {
            namespace
                    .client()
                    .genericKubernetesResources("keda.sh/v1alpha1", kind)
                    .inNamespace(namespace.name())
                    .delete();
        }
        for (AutoCloseable resource : opened) {
            resource.close();
        }
        // A quota refuses a Job with the same code.
        assertThat(requests())
                .as("what the chart's RBAC refused")
                .noneMatch(request -> request.code() == 403
                        && !(request.verb().equals("create")
                                && request.resource().equals("jobs")));
    }

    <T extends AutoCloseable> T closedAfterwards(T resource) {
        opened.push(resource);
        return resource;
    }

    LocalGauge gauge(Number value) {
        return closedAfterwards(new LocalGauge(value));
    }

    void node(SimulatedNode.Script script) {
        closedAfterwards(namespace.node(script));
    }

    Scaled scaledObject(String name) {
        return new Scaled(rig().sluice(), namespace, "scaledobjects", name);
    }

    Scaled scaledJob(String name) {
        return new Scaled(rig().sluice(), namespace, "scaledjobs", name);
    }

    /** Each {@code spec.replicas} that the Deployment has from now on, or from its creation. */
    List<Integer> sizesOf(String deployment) {
        return sizesOf("apps/v1", "Deployment", deployment);
    }

    List<Integer> sizesOf(String apiVersion, String kind, String name) {
        var sizes = new CopyOnWriteArrayList<Integer>();
        closedAfterwards(namespace
                .client()
                .genericKubernetesResources(apiVersion, kind)
                .inNamespace(namespace.name())
                .withName(name)
                .inform(new ResourceEventHandler<>() {
                    @Override
                    public void onAdd(GenericKubernetesResource target) {
                        int size = target.<Number>get("spec", "replicas").intValue();
                        if (sizes.isEmpty() || sizes.getLast() != size) {
                            sizes.add(size);
                        }
                    }

                    @Override
                    public void onUpdate(GenericKubernetesResource before, GenericKubernetesResource after) {
                        onAdd(after);
                    }

                    @Override
                    public void onDelete(GenericKubernetesResource target, boolean finalStateUnknown) {}
                }));
        return sizes;
    }

    /** What Sluice has asked of the API server in this case's namespace. */
    List<AuditLog.Request> requests() {
        return rig().plane().auditLog().requests().stream()
                .filter(request -> request.namespace().equals(namespace.name()))
                .toList();
    }
}
