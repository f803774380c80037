package dev.sluice.testkit;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One test's corner of a control plane. */
public record TestNamespace(ControlPlane plane, String name) {
    public KubernetesClient client() {
        return plane.client();
    }

    /** {@code kubectl apply}, of one or more YAML documents. */
    public void apply(String manifests) {
        tryApply(manifests).outputOrThrow();
    }

    public Command.Result tryApply(String manifests) {
        return plane.tryKubectl(manifests, "--namespace=" + name, "apply", "--server-side", "--force-conflicts", "-f-");
    }

    public String kubectl(String... arguments) {
        return plane.kubectl(Stream.concat(Stream.of("--namespace=" + name), Stream.of(arguments))
                .toArray(String[]::new));
    }

    /** Creates a Deployment whose pods have the label {@code app=<name>} and request 100m of cpu and 100Mi. */
    public void deployment(String deployment, int replicas) {
        client().resource("""
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: %1$s}
                spec:
                  replicas: %2$d
                  selector: {matchLabels: {app: %1$s}}
                  template:
                    metadata: {labels: {app: %1$s}}
                    spec:
                      containers:
                        - {name: main, image: example.com/app, resources: {requests: {cpu: 100m, memory: 100Mi}}}
                """.formatted(deployment, replicas)).inNamespace(name).create();
    }

    /** A Deployment's {@code spec.replicas}. */
    public int replicas(String deployment) {
        return client().apps()
                .deployments()
                .inNamespace(name)
                .withName(deployment)
                .require()
                .getSpec()
                .getReplicas();
    }

    /** Those not being deleted, oldest first. */
    public List<Job> jobs() {
        return present(client().batch().v1().jobs().inNamespace(name).list().getItems())
                .toList();
    }

    /** Those not being deleted, oldest first, for a test to move on by hand. */
    public List<SimulatedPod> pods() {
        return present(client().pods().inNamespace(name).list().getItems())
                .map(pod -> new SimulatedPod(client(), pod))
                .toList();
    }

    /** Runs the script for each pod of this namespace, as in {@code node(SimulatedPod::run)}. */
    public SimulatedNode node(SimulatedNode.Script script) {
        return new SimulatedNode(this, script);
    }

    private static <T extends HasMetadata> Stream<T> present(List<T> objects) {
        return objects.stream()
                .filter(object -> !object.isMarkedForDeletion())
                .sorted(Comparator.comparing(object -> object.getMetadata().getCreationTimestamp()));
    }
}
