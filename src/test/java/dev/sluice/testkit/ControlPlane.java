package dev.sluice.testkit;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A real etcd, kube-apiserver and kube-controller-manager on loopback, with Sluice's CRDs. There is no scheduler and no
 * kubelet: pods stay Pending until a {@link SimulatedNode} moves them on.
 */
public final class ControlPlane implements AutoCloseable {
    private static final String[] PACKAGES = {"etcd=3.4.16", "kubernetes-server=1.34.3", "kubernetes-client=1.34.3"};
    private static ControlPlane shared;

    private final Certificates certificates = new Certificates();
    private final Accounts accounts = new Accounts(this);
    private final AuditLog audit = new AuditLog();
    private final AtomicInteger namespaces = new AtomicInteger();
    private final Server etcd = Server.of(Programs.conda("etcd", PACKAGES));
    private final Server apiServer = Server.of(Programs.conda("kube-apiserver", PACKAGES));
    private final Server controllers = Server.of(Programs.conda("kube-controller-manager", PACKAGES));
    // kubectl supports servers within one minor version, and the one on PATH follows the user's own clusters.
    private final Path kubectl = Programs.condaPinned("kubectl", PACKAGES);
    private final Path kubeconfig = kubeconfig(accounts.admin().token());
    private final KubernetesClient client;

    /** What a control plane of one's own may do differently. */
    public static final class Options {
        private Path crds = Path.of("k8s/crds");
        private boolean audit;
        private final List<String> controllers = new ArrayList<>(
                List.of("deployment", "replicaset", "statefulset", "job", "garbagecollector", "resourcequota"));
        private final List<String> controllerArgs = new ArrayList<>();

        /** A file or folder of CRDs in place of Sluice's; null for none. */
        public Options crds(Path path) {
            crds = path;
            return this;
        }

        /** Fills {@link ControlPlane#auditLog}. */
        public Options audit() {
            audit = true;
            return this;
        }

        /** Adds a controller, such as {@code horizontalpodautoscaling}, and flags for the controller manager. */
        public Options controller(String name, String... flags) {
            controllers.add(name);
            controllerArgs.addAll(List.of(flags));
            return this;
        }

        /** Drops the controllers named so far, so that, for one, a Deployment gets no pods. */
        public Options withoutControllers() {
            controllers.clear();
            return this;
        }

        public ControlPlane start() {
            return new ControlPlane(this);
        }
    }

    /** The one that tests share, each in its own {@link #namespace}. Never stop or close it. */
    public static synchronized ControlPlane shared() {
        if (shared == null) {
            shared = options().start();
        }
        return shared;
    }

    public static Options options() {
        return new Options();
    }

    private ControlPlane(Options options) {
        startEtcd();
        configureApiServer(options);
        apiServer.start();
        client = client(accounts.admin().token());
        // Before the controllers start, or the garbage collector would not know these kinds for half a minute.
        if (options.crds != null) {
            applyCrds(options.crds);
        }
        if (!options.controllers.isEmpty()) {
            startControllers(options);
        }
    }

    public String url() {
        return "https://127.0.0.1:" + apiServer.port();
    }

    /** An administrator's client. Do not close it. */
    public KubernetesClient client() {
        return client;
    }

    /** A new client, for the caller to close. */
    public KubernetesClient client(String token) {
        Config config = Config.fromKubeconfig(kubeconfig(token).toFile());
        config.setRequestTimeout(60_000);
        return new KubernetesClientBuilder().withConfig(config).build();
    }

    /** An administrator's kubeconfig. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    public Path kubeconfig(String token) {
        return Scratch.file("kubeconfig", """
                apiVersion: v1
                kind: Config
                current-context: local
                contexts: [{name: local, context: {cluster: local, user: local, namespace: default}}]
                clusters: [{name: local, cluster: {server: "%s", certificate-authority: "%s"}}]
                users: [{name: local, user: {token: "%s"}}]
                """.formatted(url(), certificates.caFile(), token));
    }

    public Accounts accounts() {
        return accounts;
    }

    public AuditLog auditLog() {
        return audit;
    }

    /** Creates a namespace whose name starts with the hint and is unique. */
    public TestNamespace namespace(String hint) {
        String stem = hint.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        return namespaceNamed(stem.substring(0, Math.min(stem.length(), 50)) + "-" + namespaces.incrementAndGet());
    }

    public TestNamespace namespaceNamed(String name) {
        client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .endMetadata()
                        .build())
                .serverSideApply();
        return new TestNamespace(this, name);
    }

    public void applyCrds(Path path) {
        kubectl(
                "apply",
                "--server-side",
                "--force-conflicts",
                "-f",
                path.toAbsolutePath().toString());
        kubectl("wait", "--for=condition=Established", "--timeout=2m", "crd", "--all");
    }

    /** Runs kubectl as an administrator and returns what it printed; fails if it does. */
    public String kubectl(String... arguments) {
        return tryKubectl("", arguments).outputOrThrow();
    }

    public Command.Result tryKubectl(String input, String... arguments) {
        var command = new ArrayList<>(List.of(
                kubectl.toString(), "--kubeconfig=" + kubeconfig, "--cache-dir=" + kubeconfig.resolveSibling("cache")));
        command.addAll(List.of(arguments));
        return Command.run(new ProcessBuilder(command), input);
    }

    public Path kubectlProgram() {
        return kubectl;
    }

    /** For outages: {@code kill()} it and {@code start()} it again, or {@code freeze()} it. etcd keeps the data. */
    public Server apiServer() {
        return apiServer;
    }

    @Override
    public void close() {
        client.close();
        List.of(controllers, apiServer, etcd).forEach(Server::kill);
    }

    private void startEtcd() {
        String clients = "http://127.0.0.1:" + etcd.port();
        String peers = "http://127.0.0.1:" + Ports.free();
        etcd.args("--data-dir=data", "--unsafe-no-fsync", "--quota-backend-bytes=8000000000")
                .args("--listen-client-urls=" + clients, "--advertise-client-urls=" + clients)
                .args("--listen-peer-urls=" + peers, "--initial-advertise-peer-urls=" + peers)
                .args("--initial-cluster=default=" + peers)
                .start();
    }

    private void configureApiServer(Options options) {
        Certificates.Identity serving = certificates.server();
        Certificates.Identity signing = certificates.client("service-accounts");
        Certificates.Identity proxy = certificates.client("front-proxy");
        HttpClient http =
                HttpClient.newBuilder().sslContext(certificates.sslContext()).build();
        HttpRequest probe = HttpRequest.newBuilder(URI.create(url() + "/readyz"))
                .header("Authorization", "Bearer " + accounts.admin().token())
                .timeout(Duration.ofSeconds(5))
                .build();
        apiServer
                .args("--etcd-servers=http://127.0.0.1:" + etcd.port(), "--secure-port=" + apiServer.port())
                .args("--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none")
                .args("--tls-cert-file=" + serving.certFile(), "--tls-private-key-file=" + serving.keyFile())
                .args("--token-auth-file=" + accounts.tokenFile(), "--authorization-mode=RBAC")
                .args("--service-account-issuer=https://kubernetes.default.svc")
                .args("--service-account-key-file=" + signing.certFile())
                .args("--service-account-signing-key-file=" + signing.keyFile())
                .args("--service-cluster-ip-range=10.96.0.0/16", "--disable-admission-plugins=ServiceAccount")
                // What an aggregated API, such as metrics.k8s.io, needs.
                .args("--requestheader-client-ca-file=" + certificates.caFile())
                .args("--requestheader-allowed-names=front-proxy", "--requestheader-username-headers=X-Remote-User")
                .args("--requestheader-group-headers=X-Remote-Group")
                .args("--requestheader-extra-headers-prefix=X-Remote-Extra-")
                .args("--proxy-client-cert-file=" + proxy.certFile(), "--proxy-client-key-file=" + proxy.keyFile())
                .readyWhen(() ->
                        http.send(probe, HttpResponse.BodyHandlers.discarding()).statusCode() == 200);
        if (options.audit) {
            apiServer.args(audit.flags().toArray());
        }
    }

    private void startControllers(Options options) {
        controllers
                .args("--kubeconfig=" + kubeconfig, "--controllers=" + String.join(",", options.controllers))
                .args("--leader-elect=false", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500")
                .args(options.controllerArgs.toArray())
                .launch();
    }
}
