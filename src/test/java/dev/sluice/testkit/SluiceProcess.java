package dev.sluice.testkit;

import java.io.File;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The packaged Sluice as a child process, run as users run it, with a port and a data directory of its own.
 *
 * <pre>{@code
 * try (var sluice = SluiceProcess.watching(namespace).start()) {
 *     sluice.json("/api/v1/namespaces/" + namespace.name() + "/scaledobjects/worker");
 * }
 * }</pre>
 */
public final class SluiceProcess implements AutoCloseable {
    public static final Path JAR = Path.of("target/sluice.jar").toAbsolutePath();
    public static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    private static final Path JVM_OPTIONS = Path.of("docker/jvm.options").toAbsolutePath();

    private final Server server = Server.of(JAVA);
    private final String token;
    private final String managementUrl;
    private final String namespace;

    /** How to run it. */
    public static final class Options {
        private final Map<String, String> settings = new LinkedHashMap<>();
        private final Map<String, String> environment = new LinkedHashMap<>();
        // A test is over before the optimising compiler would repay its work.
        private List<String> jvm = List.of("-XX:TieredStopAtLevel=1");
        private List<String> program = List.of("-jar", JAR.toString());
        private Path kubeconfig;
        private Path workingDirectory;
        private String token = "";

        /** Another identity for Sluice than the administrator's. */
        public Options kubeconfig(Path file) {
            kubeconfig = file;
            return this;
        }

        /** A setting, as in {@code set("sluice.mode", "observe")}. */
        public Options set(String name, Object value) {
            settings.put(name, String.valueOf(value));
            return this;
        }

        public Options env(String variable, Object value) {
            environment.put(variable, String.valueOf(value));
            return this;
        }

        /** Flags that follow docker/jvm.options. With none, Sluice runs just as in production. */
        public Options jvm(String... flags) {
            jvm = List.of(flags);
            return this;
        }

        public Options workIn(Path directory) {
            workingDirectory = directory;
            return this;
        }

        public Options jar(Path jar) {
            program = List.of("-jar", jar.toString());
            return this;
        }

        /** Runs this JVM's classes, without the tests' own, for when no jar has been packaged. */
        public Options fromClassPath() {
            String path = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                    .filter(entry -> !Files.exists(Path.of(entry, "logback-test.xml")))
                    .collect(Collectors.joining(File.pathSeparator));
            program = List.of("--enable-native-access=ALL-UNNAMED", "-cp", path, "dev.sluice.Sluice");
            return this;
        }

        /** Starts it and waits for its readiness probe. */
        public SluiceProcess start() {
            SluiceProcess sluice = launch();
            sluice.server.awaitReady();
            return sluice;
        }

        /** Starts it without waiting. */
        public SluiceProcess launch() {
            var sluice = new SluiceProcess(this);
            sluice.server.launch();
            return sluice;
        }
    }

    /** For a control plane of one's own: Sluice watches every namespace. */
    public static Options on(ControlPlane plane) {
        Options options = with(plane.kubeconfig()).set("sluice.namespace", "default");
        options.token = plane.accounts().admin().token();
        return options;
    }

    /** For the shared control plane: Sluice watches these namespaces alone, and keeps its Lease in the first. */
    public static Options watching(TestNamespace first, TestNamespace... others) {
        String names = Stream.concat(Stream.of(first), Stream.of(others))
                .map(TestNamespace::name)
                .collect(Collectors.joining(","));
        return on(first.plane()).set("sluice.namespace", first.name()).set("sluice.namespaces", names);
    }

    public static Options with(Path kubeconfig) {
        return new Options().kubeconfig(kubeconfig);
    }

    /** Runs one of the jar's commands, such as {@code check}, to its end. */
    public static Command.Result command(Object... arguments) {
        var command = new ArrayList<Object>(List.of(JAVA, "-XX:TieredStopAtLevel=1", "-jar", JAR));
        command.addAll(List.of(arguments));
        return Command.run(command.toArray());
    }

    private SluiceProcess(Options options) {
        token = options.token;
        if (options.workingDirectory != null) {
            server.workIn(options.workingDirectory);
        }
        namespace = options.settings.get("sluice.namespace");
        // Nothing of the user's own cluster, cloud accounts or settings may reach the child.
        server.environment()
                .keySet()
                .removeIf(name -> name.matches("(AWS|AZURE|GOOGLE|KUBERNETES|SPRING|SLUICE|SERVER|MANAGEMENT)_.*"));
        server.env("KUBECONFIG", options.kubeconfig)
                .env("AWS_EC2_METADATA_DISABLED", true)
                .env("HOME", server.directory());
        server.environment().putAll(options.environment);
        server.args("@" + JVM_OPTIONS);
        // The heap is a share of the memory that the JVM sees: make that a 1 GiB pod's.
        server.args("-XX:MaxRAM=1g").args(options.jvm.toArray()).args(options.program.toArray());
        var settings = new LinkedHashMap<String, String>();
        settings.put("server.address", "127.0.0.1");
        settings.put("server.port", String.valueOf(server.port()));
        settings.put("sluice.data-dir", dataDirectory().toString());
        settings.putAll(options.settings);
        settings.forEach((name, value) -> server.args("--" + name + "=" + value));
        managementUrl =
                "http://127.0.0.1:" + settings.getOrDefault("management.server.port", settings.get("server.port"));
        server.readyWhen(
                () -> Http.get(managementUrl + "/actuator/health/readiness").statusCode() == 200);
    }

    /** For {@code stop()}, {@code kill()}, {@code freeze()}, and {@code start()} again with the same port and data. */
    public Server server() {
        return server;
    }

    public String url() {
        return "http://127.0.0.1:" + server.port();
    }

    /** The one that Sluice counts as its own. */
    public String namespace() {
        return namespace;
    }

    /** Where the probes and metrics are: the management port if there is one. */
    public String managementUrl() {
        return managementUrl;
    }

    public Path dataDirectory() {
        return server.directory().resolve("data");
    }

    public String log() {
        return server.log();
    }

    /** A request with that Bearer token, to be finished and given to {@link Http#send}. */
    public HttpRequest.Builder request(String path, String bearer) {
        return Http.request(url() + path).header("Authorization", "Bearer " + bearer);
    }

    /** As the cluster's administrator. */
    public HttpResponse<String> get(String path) {
        return Http.send(request(path, token));
    }

    /** As the cluster's administrator; the answer must be 200. */
    public JsonNode json(String path) {
        return Http.json(get(path));
    }

    @Override
    public void close() {
        server.kill();
    }
}
