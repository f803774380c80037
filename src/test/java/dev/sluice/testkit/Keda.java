package dev.sluice.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A real KEDA beside a control plane that has KEDA's CRDs: its operator, its metrics adapter and Kubernetes' HPA
 * controller, each a process of its own with a user of its own in the audit log. There is no admission webhook.
 *
 * <p>The adapter serves its Prometheus metrics on every address and has no flag to change that, so the JVM must run in
 * a {@link LoopbackNetwork}.
 */
public final class Keda implements AutoCloseable {
    /** Holds the Lease {@code operator.keda.sh}. */
    public static final String NAMESPACE = "keda";

    private static final String API_SERVICE = "v1beta1.external.metrics.k8s.io";

    private final ControlPlane plane;
    private final TestNamespace namespace;
    private final Server operator;
    private final Server adapter;
    private final Server autoscaler;
    private final List<String> users = new ArrayList<>();

    /**
     * With 1,000 API requests a second, 20 reconcilers and 50 HPA workers. The directory holds the programs {@code keda}
     * and {@code keda-adapter}.
     */
    public static Keda tuned(ControlPlane plane, Path binaries) {
        var keda = new Keda(plane, binaries);
        keda.processes().forEach(process -> process.args("--kube-api-qps=1000", "--kube-api-burst=2000"));
        keda.operator.env("KEDA_SCALEDOBJECT_CTRL_MAX_RECONCILES", 20).env("KEDA_SCALEDJOB_CTRL_MAX_RECONCILES", 20);
        keda.adapter.args("--client-qps=1000", "--client-burst=2000");
        keda.autoscaler.args("--concurrent-horizontal-pod-autoscaler-syncs=50");
        return keda.start();
    }

    private Keda(ControlPlane plane, Path binaries) {
        LoopbackNetwork.require("KEDA's adapter listens on every address");
        this.plane = plane;
        namespace = plane.namespaceNamed(NAMESPACE);
        Path certificates = certificates();
        String grpc = "127.0.0.1:" + Ports.free();

        operator = Server.of(binaries.toAbsolutePath().resolve("keda"));
        identify(operator);
        operator.args("--leader-elect", "--cert-dir=" + certificates, "--metrics-service-bind-address=" + grpc)
                .args("--metrics-bind-address=127.0.0.1:" + Ports.free())
                .args("--health-probe-bind-address=127.0.0.1:" + operator.port())
                // It opens its gRPC port once it leads.
                .readyWhen(() -> Ports.isOpen(URI.create("//" + grpc).getPort()));

        adapter = Server.of(binaries.toAbsolutePath().resolve("keda-adapter"));
        Path kubeconfig = identify(adapter);
        adapter.args("--bind-address=127.0.0.1", "--secure-port=" + adapter.port(), "--port=" + Ports.free())
                .args("--metrics-service-address=" + grpc, "--cert-dir=" + certificates)
                .args("--tls-cert-file=" + certificates.resolve("tls.crt"))
                .args("--tls-private-key-file=" + certificates.resolve("tls.key"))
                .args("--lister-kubeconfig=" + kubeconfig, "--authentication-kubeconfig=" + kubeconfig)
                .args("--authorization-kubeconfig=" + kubeconfig);

        autoscaler = Server.of(plane.kubectlProgram().resolveSibling("kube-controller-manager"));
        autoscaler
                .args("--kubeconfig=" + identify(autoscaler), "--controllers=horizontalpodautoscaling")
                .args("--leader-elect=false", "--secure-port=0");
    }

    private Keda start() {
        operator.start();
        adapter.start();
        namespace.apply("""
                apiVersion: v1
                kind: Service
                metadata: {name: keda-metrics-apiserver}
                spec: {type: ExternalName, externalName: localhost}
                ---
                apiVersion: apiregistration.k8s.io/v1
                kind: APIService
                metadata: {name: %s}
                spec:
                  group: external.metrics.k8s.io
                  version: v1beta1
                  groupPriorityMinimum: 100
                  versionPriority: 100
                  insecureSkipTLSVerify: true
                  service: {namespace: %s, name: keda-metrics-apiserver, port: %d}
                """.formatted(API_SERVICE, NAMESPACE, adapter.port()));
        plane.kubectl("wait", "--for=condition=Available", "--timeout=2m", "apiservice/" + API_SERVICE);
        autoscaler.launch();
        return this;
    }

    /** The operator, the adapter and the HPA controller. */
    public List<Server> processes() {
        return List.of(operator, adapter, autoscaler);
    }

    /** Their names in the audit log, in the same order. */
    public List<String> users() {
        return List.copyOf(users);
    }

    @Override
    public void close() {
        processes().forEach(Server::kill);
    }

    /** Nothing of the user's own cluster or cloud accounts may reach the process. */
    private Path identify(Server process) {
        Accounts.Account account = plane.accounts().newAdministrator();
        users.add(account.name());
        Path kubeconfig = plane.kubeconfig(account.token());
        process.environment().clear();
        process.env("KUBECONFIG", kubeconfig)
                .env("HOME", process.directory())
                .env("AWS_EC2_METADATA_DISABLED", true)
                .env("WATCH_NAMESPACE", "")
                .env("POD_NAMESPACE", NAMESPACE)
                .env("KEDA_CLUSTER_OBJECT_NAMESPACE", NAMESPACE);
        return kubeconfig;
    }

    /** The operator and the adapter prove themselves to each other with one certificate. */
    private static Path certificates() {
        var authority = new Certificates();
        Certificates.Identity identity = authority.server();
        Path directory = Scratch.directory("keda-certificates");
        try {
            Files.writeString(directory.resolve("ca.crt"), authority.caPem());
            Files.writeString(directory.resolve("tls.crt"), identity.certPem());
            Files.writeString(directory.resolve("tls.key"), identity.keyPem());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return directory;
    }
}
